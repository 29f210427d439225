import fc from "fast-check";
import { expect, it } from "vitest";
import { LOCALES } from "../../web/locales/index.ts";
import { finish } from "../../web/solver/job.ts";
import { symbolLabels } from "../../web/views/column-names.ts";
import { bandsOfGrid } from "../../web/views/landscape/bands.ts";
import { costAxis, numberAxis } from "../../web/views/plot/axis.ts";

const SEEDED = { seed: 13, numRuns: 300 };
const readLabel = (label) => Number(label.replace("≤ ", "").replaceAll(",", "").replaceAll("−", "-"));
const formats = (ticks) =>
  new Set(ticks.filter(({ label }) => label !== "0").map(({ label }) => label.includes("e")));

it("an axis has one number format, and each label is its tick's value", () => {
  const size = fc.integer({ min: -200, max: 200 }).map((power) => 10 ** (power / 10));
  fc.assert(
    fc.property(
      size,
      fc.integer({ min: -30, max: 30 }),
      fc.integer({ min: 3, max: 10 }),
      (width, offset, count) => {
        const ticks = numberAxis("", [(offset / 10) * width, (offset / 10 + 1) * width]).ticks(count);
        expect(formats(ticks).size).toBe(1);
        for (const { value, label } of ticks)
          expect(Math.abs(readLabel(label) - value)).toBeLessThan(1e-12 * width);
      },
    ),
    SEEDED,
  );
});

it("a cost axis holds its costs and labels its ticks truly, on either scale", () => {
  const cost = fc.integer({ min: -150, max: 150 }).map((power) => 10 ** (power / 10));
  fc.assert(
    fc.property(
      fc.array(fc.oneof(cost, fc.constant(0)), { minLength: 1 }),
      fc.constantFrom("auto", "linear", "log"),
      (costs, scale) => {
        const { range, place, ticks } = costAxis("", [costs], scale);
        for (const each of costs) expect(place(each) >= range[0] && place(each) <= range[1]).toBe(true);
        expect(formats(ticks(5)).size).toBe(1);
        for (const { value, label } of ticks(5)) {
          expect(Math.abs(place(readLabel(label)) - value)).toBeLessThan(1e-9 * (range[1] - range[0]));
          expect(label.length).toBeLessThan(13);
        }
      },
    ),
    SEEDED,
  );
});

it("bands from a grid have their edges at their costs, round each of two hollows", () => {
  const cost = (x, y) => 3 + (x * x - 1) ** 2 + 2 * (y - 5) ** 2;
  const area = { x: [-2, 2], y: [4, 6.5] };
  const side = 56;
  const grid = Float64Array.from({ length: side * side }, (_, at) =>
    cost(-2 + (4 * (at % side)) / (side - 1), 4 + (2.5 * Math.floor(at / side)) / (side - 1)),
  );
  const { bands } = finish(bandsOfGrid(grid, 3, area));
  expect(bands[0].rings).toHaveLength(2);
  for (const band of bands.slice(0, -1)) {
    const inside = band.rings.flat().filter(([x, y]) => Math.abs(x) < 2 && y > 4 && y < 6.5);
    expect(inside.length).toBeGreaterThan(3);
    for (const point of inside) expect(Math.abs(cost(...point) / band.cost - 1)).toBeLessThan(0.005);
  }
});

it.each([
  [["weight (kg)", "身高（厘米）"], "en", ["weight", "身高"]],
  [["heat (C)", "heat (F)"], "en", ["heat (C)", "heat (F)"]],
  [["log(x)", "(y)"], "en", ["log(x)", "(y)"]],
  [["area (sq ft)", "price ($)"], "zh", ["面积", "房价"]],
  [["rooms", "price ($)"], "zh", ["rooms", "price"]],
])("a formula names the columns %j, in %s, as %j", (names, language, wanted) => {
  const labels = names.map((name) => ({ name, kind: "number" }));
  expect(symbolLabels(labels, LOCALES[language]).map(({ name }) => name)).toEqual(wanted);
});

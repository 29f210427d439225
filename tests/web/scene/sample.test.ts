import { mean, range } from "d3-array";
import { describe, expect, it } from "vitest";
import { makeData } from "../../../web/scene/data.ts";
import { SAMPLE_ROWS, sampleRows } from "../../../web/scene/sample.ts";
import { finish } from "../../../web/solver/job.ts";

const ROWS = 500_000;
const x = range(ROWS);
const sample = (data) => finish(sampleRows(makeData(data)));

describe("a sample", () => {
  it("covers sorted data evenly, keeps rows whole, and is the same each time", () => {
    const { data, size } = sample({ x, y: x.map((row) => -row) });
    expect(size).toEqual({ rows: SAMPLE_ROWS, total: ROWS });
    expect([...data.x[0]].map((row) => Math.floor((row * SAMPLE_ROWS) / ROWS))).toEqual(range(SAMPLE_ROWS));
    expect(data.y).toEqual(data.x[0].map((row) => -row));
    expect(sample({ x, y: x }).data.x).toEqual(data.x);
  });

  it.each([2, 4, 50, ROWS / SAMPLE_ROWS])("meets every phase of a period of %i rows", (period) => {
    const { y } = sample({ x, y: x.map((row) => row % period) }).data;
    expect(new Set(y).size).toBe(period);
    expect(Math.abs(mean(y) - (period - 1) / 2)).toBeLessThan(0.02 * period);
  });

  it("is drawn in proportion from the rows that are fitted, and from no others", () => {
    // Nine in ten of the first half have a gap, and the last 50,000 are held out.
    const gappy = x.map((row) => (row < ROWS / 2 && row % 10 ? null : 1));
    const { data, size } = sample({ x: [x, gappy], y: x, heldOut: range(ROWS - 50_000, ROWS) });
    expect(size.total).toBe(225_000);
    expect(new Set(data.x[1])).toEqual(new Set([1]));
    expect(Math.max(...data.y)).toBeLessThan(ROWS - 50_000);
    expect(data.y.filter((row) => row < ROWS / 2).length / SAMPLE_ROWS).toBeCloseTo(1 / 9, 3);
  });

  it("is not drawn where few rows are fitted", () => {
    expect(sample({ x: range(19_999), y: range(19_999) })).toBeNull();
    expect(sample({ x, y: x.map((row) => (row < 100 ? row : null)) })).toBeNull();
  });
});

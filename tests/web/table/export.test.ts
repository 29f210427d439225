import fc from "fast-check";
import { expect, test } from "vitest";
import { pointsCsv } from "../../../web/page/export/csv.ts";
import { dataFromTable, makeData } from "../../../web/scene/data.ts";
import { finish } from "../../../web/solver/job.ts";
import { guessColumns } from "../../../web/table/guess.ts";
import { readTable } from "../../../web/table/index.ts";

async function reopen(file) {
  const table = await readTable(file);
  return dataFromTable(table, guessColumns(table));
}

test("the page's own export opens again as the same data", async () => {
  const name = fc.constantFrom(
    ...["x", "y", "price", "id", "year", "date", "month", "set", "2020", "Total", "# n", "=A1", "-v"],
    ...['a "b", c', "a;b", "面积", "t (x)", "w = [1, 2]"],
  );
  const number = fc.oneof(
    fc.integer({ min: 0, max: 9 }),
    fc.constantFrom(1.234, 45_000, 10.2023, -1e-7, 1e21),
  );
  const column = (rows) =>
    fc.record({ name, kind: fc.constantFrom("number", "number", "date") }).chain((label) => {
      const value = label.kind === "date" ? fc.integer({ min: -9e3, max: 9e4 }).map((at) => at / 4) : number;
      const rest = fc.array(fc.option(value, { nil: NaN }), { minLength: rows - 1, maxLength: rows - 1 });
      return fc.tuple(value, rest).map(([first, others]) => ({ label, values: [first, ...others] }));
    });
  const data = fc.integer({ min: 1, max: 7 }).chain((rows) =>
    fc
      .tuple(
        fc.array(column(rows), { minLength: 2, maxLength: 4 }),
        fc.array(fc.nat(rows - 1), { maxLength: 2 }),
      )
      .map(([columns, heldOut]) =>
        makeData({
          x: columns.slice(0, -1).map(({ values }) => values),
          y: columns.at(-1).values,
          labels: columns.map(({ label }) => label),
          heldOut,
        }),
      ),
  );
  // A row with no value at all is an empty line, and so does not come back.
  const hasNoEmptyRow = ({ x, y }) =>
    y.every((_, row) => [...x, y].some((values) => !Number.isNaN(values[row])));
  await fc.assert(
    fc.asyncProperty(data.filter(hasNoEmptyRow), async (given) => {
      expect(await reopen(finish(pointsCsv(given)))).toEqual(given);
    }),
    { seed: 1, numRuns: Number(process.env.DOWNHILL_FUZZ_RUNS ?? 500) },
  );
});

test.each([
  [{ x: [1, 2], y: [3, 5], labels: ["area", "rent"] }, "area,rent\n1,3\n2,5\n"],
  [{ x: [4, 9], y: [3, 5], labels: ["price", "area"] }, "price (x),area (y)\n4,3\n9,5\n"],
  [{ x: [[1], [2]], y: [3] }, "x1 (x),x2 (x),y (y)\n1,2,3\n"],
  [{ x: [1, 2], y: [3, 5], heldOut: [1] }, "x,y,set\n1,3,training\n2,5,held out\n"],
])("%j is an ordinary CSV", async (data, text) => {
  expect(await finish(pointsCsv(makeData(data))).text()).toBe(text);
});

test.each([
  "a;b;y;set\r\n1,5;2;3;training\r\n2;7;5;held out\r\n",
  '"a","b","y","set"\n1.5,2,3,"training"\n2,7,5,"held out"\n',
])("it may be saved again by a spreadsheet: %j", async (text) => {
  const { x, heldOut } = await reopen(text);
  expect([x.map((values) => [...values]), heldOut]).toEqual([
    [
      [1.5, 2],
      [2, 7],
    ],
    [1],
  ]);
});

test("someone else's column called set is only text", async () => {
  const { roles, textColumns } = await readTable("a,b,set\n1,2,training\n3,5,test");
  expect([roles, textColumns]).toEqual([undefined, ["set"]]);
});

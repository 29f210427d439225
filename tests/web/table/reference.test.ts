import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { load } from "../../../web/solver/index.ts";
import { readTable } from "../../../web/table/index.ts";

interface Reference {
  file: string;
  x: (string | number)[];
  y: string | number;
  rowsUsed: number;
  theta: number[];
}

const folder = process.env.DOWNHILL_REFERENCE ?? "";

test.skipIf(!folder)("the files that learners bring give their exact fits", async () => {
  const references: Reference[] = JSON.parse(readFileSync(join(folder, "tables.json"), "utf8"));
  expect(references).not.toHaveLength(0);
  const solver = await load();
  for (const { file, x, y, rowsUsed, theta } of references) {
    const { columns } = await readTable(readFileSync(join(folder, "tables", file)));
    const valuesOf = (key: string | number) =>
      columns[typeof key === "number" ? key : columns.findIndex(({ name }) => name === key)].values;
    const fit = solver.fit({ x: x.map(valuesOf), y: valuesOf(y) });
    expect(fit.rowsUsed, file).toBe(rowsUsed);
    for (const [at, exact] of theta.entries()) expect(fit.theta[at] / exact, file).toBeCloseTo(1, 9);
  }
});

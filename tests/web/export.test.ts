import { expect, it } from "vitest";
import { pointsCsv } from "../../web/page/export/csv.ts";
import { makeData } from "../../web/scene/data.ts";
import { finish } from "../../web/solver/job.ts";

it.each([3, 60_000, 130_001])("exports %i points whole and in order", async (rows) => {
  const x = Array.from({ length: rows }, (_, row) => row);
  const file = finish(pointsCsv(makeData({ x, y: x.map((value) => value / 4) })));
  expect((await file.text()) === `x,y\n${x.map((value) => `${value},${value / 4}\n`).join("")}`).toBe(true);
});

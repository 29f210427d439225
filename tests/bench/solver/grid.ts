/** Times every cell of cells.ts, and reports each row's worst. The arguments are the number of points and a pattern for rows. */
import { greatest, group, least, median } from "d3-array";
import { load } from "../../../web/solver/index.ts";
import { cells } from "./cells.ts";
import { closeLanes, show, timeRace } from "./timing.ts";

const count = Number(process.argv[2] ?? 100_000);
const wanted = new RegExp(process.argv[3] ?? "");
const numbered = cells(await load(), 2).map((cell, index) => ({ cell, index }));

console.log(
  `${show(count)} points\n\n| Row | Cells | Worst | Median | Best | The worst cell |\n|---|--:|--:|--:|--:|---|`,
);
for (const [row, members] of group(numbered, ({ cell }) => cell.row)) {
  if (!wanted.test(row)) continue;
  const results: { work: string; ratio: number }[] = [];
  for (const { cell, index } of members) {
    const [ours, theirs] = await timeRace(cell, { suite: "grid", count, index }, 2);
    results.push({ work: cell.work, ratio: theirs / ours });
  }
  const [worst, best] = [least, greatest].map((pick) => pick(results, ({ ratio }) => ratio));
  const ratios = [worst?.ratio, median(results, ({ ratio }) => ratio), best?.ratio].map(
    (ratio) => `${show(Number(ratio))}×`,
  );
  console.log(`| ${row} | ${results.length} | ${ratios.join(" | ")} | ${worst?.work} |`);
}
closeLanes();

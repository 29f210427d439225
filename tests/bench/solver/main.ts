/** Times the public API beside its peers. Arguments are the numbers of points to try. */
import { cpus } from "node:os";
import { load } from "../../../web/solver/index.ts";
import { races } from "./races.ts";
import { closeLanes, show, timeRace } from "./timing.ts";

const catalogue = races(await load(), 2);
const given = process.argv.slice(2).map(Number);
console.log(`${cpus()[0].model}, ${cpus().length} cores, Node ${process.version}`);
for (const count of given.length > 0 ? given : [10, 1000, 100_000, 1_000_000]) {
  console.log(
    `\n${show(count)} points\n\n| Work | Downhill, ms | Peer | Peer, ms | Ratio |\n|---|--:|---|--:|--:|`,
  );
  for (const [index, race] of catalogue.entries()) {
    const [ours, ...theirs] = await timeRace(race, { suite: "peers", count, index }, 7);
    if (theirs.length === 0) console.log(`| ${race.work} | ${show(ours)} | | | |`);
    for (const [i, name] of Object.keys(race.peers).entries())
      console.log(
        `| ${race.work} | ${show(ours)} | ${name} | ${show(theirs[i])} | ${show(theirs[i] / ours)}× |`,
      );
  }
}
closeLanes();

/** Times the public API beside its peers. Arguments are the numbers of points to try. */
import { cpus } from "node:os";
import { load } from "../../../web/solver/index.ts";
import { type Contender, type Race, races } from "./races.ts";

const ROUNDS = 7;
/** A contender that has used this many milliseconds sits out the remaining rounds. */
const ALLOWANCE = 4000;
/** Quick work is repeated for this many milliseconds in each round. */
const ROUND_TIME = 30;

/** Contenders take turns, so that a busy spell on the machine hits them all. Each keeps its best time. */
function time(contenders: Contender[]): number[] {
  const best = contenders.map(() => Infinity);
  const used = contenders.map(() => 0);
  for (let round = 0; round < ROUNDS; round++) {
    contenders.forEach((contender, i) => {
      for (const until = used[i] + ROUND_TIME; used[i] < Math.min(until, ALLOWANCE); ) {
        const start = performance.now();
        contender();
        const elapsed = performance.now() - start;
        best[i] = Math.min(best[i], elapsed);
        used[i] += elapsed;
      }
    });
  }
  return best;
}

function checkAgreement({ work, downhill, peers, tolerance }: Race): void {
  const ours = downhill();
  for (const [name, peer] of Object.entries(peers)) {
    const theirs = peer();
    if (!ours.every((value, j) => Math.abs(value - theirs[j]) <= tolerance)) {
      throw new Error(`${work}: Downhill found ${ours}, but ${name} found ${theirs}.`);
    }
  }
}

const show = (value: number): string => value.toLocaleString("en", { maximumSignificantDigits: 3 });

const solver = await load();
const given = process.argv.slice(2).map(Number);
console.log(`${cpus()[0].model}, ${cpus().length} cores, Node ${process.version}`);
for (const count of given.length > 0 ? given : [10, 1000, 100_000, 1_000_000]) {
  console.log(
    `\n${show(count)} points\n\n| Work | Downhill, ms | Peer | Peer, ms | Ratio |\n|---|--:|---|--:|--:|`,
  );
  for (const race of races(solver, count)) {
    checkAgreement(race);
    const [ours, ...theirs] = time([race.downhill, ...Object.values(race.peers)]);
    Object.keys(race.peers).forEach((name, i) => {
      console.log(
        `| ${race.work} | ${show(ours)} | ${name} | ${show(theirs[i])} | ${show(theirs[i] / ours)}× |`,
      );
    });
  }
}

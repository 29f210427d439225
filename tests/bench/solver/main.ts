/** Times the public API beside its peers. Arguments are the numbers of points to try. */
import { type ChildProcess, fork } from "node:child_process";
import { once } from "node:events";
import { cpus } from "node:os";
import { load } from "../../../web/solver/index.ts";
import type { Lap, Order } from "./lane.ts";
import { races } from "./races.ts";

const ROUNDS = 7;
/** A contender sits out further rounds once it has had about this many milliseconds. */
const ALLOWANCE = 4000;

const lanes = new Map<string, ChildProcess>();

async function runLap(name: string, order: Order): Promise<Lap> {
  let lane = lanes.get(name);
  if (!lane) {
    lane = fork(new URL("lane.ts", import.meta.url), [name]);
    lane.on("exit", (code) => code && process.exit(code));
    lanes.set(name, lane);
  }
  lane.send(order);
  return (await once(lane, "message"))[0];
}

/** Contenders take turns, so that a busy spell on the machine hits them all. Each keeps its best lap. */
async function bestLaps(names: string[], order: Order): Promise<Lap[]> {
  const best = names.map((): Lap => ({ time: Infinity, answer: [] }));
  for (let round = 0; round < ROUNDS; round++) {
    for (const [i, name] of names.entries()) {
      if (round > 1 && round * best[i].time > ALLOWANCE) continue;
      const lap = await runLap(name, order);
      if (lap.time < best[i].time) best[i] = lap;
    }
  }
  return best;
}

const show = (value: number): string => value.toLocaleString("en", { maximumSignificantDigits: 3 });

const catalogue = races(await load(), 2);
const given = process.argv.slice(2).map(Number);
console.log(`${cpus()[0].model}, ${cpus().length} cores, Node ${process.version}`);
for (const count of given.length > 0 ? given : [10, 1000, 100_000, 1_000_000]) {
  console.log(
    `\n${show(count)} points\n\n| Work | Downhill, ms | Peer | Peer, ms | Ratio |\n|---|--:|---|--:|--:|`,
  );
  for (const [race, { work, peers, tolerance }] of catalogue.entries()) {
    const names = Object.keys(peers);
    const [ours, ...theirs] = await bestLaps(["Downhill", ...names], { count, race });
    if (names.length === 0) console.log(`| ${work} | ${show(ours.time)} | | | |`);
    theirs.forEach(({ time, answer }, i) => {
      if (!ours.answer.every((value, j) => Math.abs(value - answer[j]) <= tolerance)) {
        throw new Error(`${work}: Downhill found ${ours.answer}, but ${names[i]} found ${answer}.`);
      }
      console.log(
        `| ${work} | ${show(ours.time)} | ${names[i]} | ${show(time)} | ${show(time / ours.time)}× |`,
      );
    });
  }
}
for (const lane of lanes.values()) lane.disconnect();

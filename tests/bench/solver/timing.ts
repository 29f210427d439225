/** Runs a race with each contender in its own process. */
import { type ChildProcess, fork } from "node:child_process";
import { once } from "node:events";
import type { Lap, Order } from "./lane.ts";
import type { Race } from "./races.ts";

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

/**
 * Milliseconds for Downhill and then for each peer. They take turns, so that a busy spell on the machine hits them
 * all, and each keeps its best lap. It throws if a peer's answer disagrees.
 */
export async function timeRace(
  { work, peers, tolerance }: Race,
  order: Order,
  rounds: number,
): Promise<number[]> {
  const names = ["Downhill", ...Object.keys(peers)];
  const best = names.map((): Lap => ({ time: Infinity, answer: [] }));
  for (let round = 0; round < rounds; round++) {
    for (const [i, name] of names.entries()) {
      if (round > 1 && round * best[i].time > ALLOWANCE) continue;
      const lap = await runLap(name, order);
      if (lap.time < best[i].time) best[i] = lap;
    }
  }
  for (const [i, { answer }] of best.entries()) {
    if (!answer.every((value, j) => Math.abs(value - best[0].answer[j]) <= tolerance))
      throw new Error(`${work}: Downhill found ${best[0].answer}, but ${names[i]} found ${answer}.`);
  }
  return best.map(({ time }) => time);
}

export function closeLanes(): void {
  for (const lane of lanes.values()) lane.disconnect();
}

export const show = (value: number): string => value.toLocaleString("en", { maximumSignificantDigits: 3 });

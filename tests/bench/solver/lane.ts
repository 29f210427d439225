/**
 * One contender's own process. Once any WebAssembly memory has grown, V8 adds a check to every use of a typed
 * array, which would slow the JavaScript peers markedly if they shared a process with Downhill.
 */
import { load } from "../../../web/solver/index.ts";
import { type Race, races } from "./races.ts";
import { startTensorflow, TENSORFLOW } from "./tensorflow.ts";

export interface Order {
  count: number;
  race: number;
}

export interface Lap {
  /** The best of this round, in milliseconds. */
  time: number;
  answer: number[];
}

/** Quick work is repeated for this many milliseconds. */
const ROUND_TIME = 30;

const name = process.argv[2];
const solver = await load();
if (name === TENSORFLOW) await startTensorflow();

const bySize = new Map<number, Race[]>();
process.on("message", ({ count, race }: Order) => {
  const all = bySize.get(count) ?? races(solver, count);
  bySize.set(count, all);
  const work = all[race].peers[name] ?? all[race].downhill;
  const lap: Lap = { time: Infinity, answer: [] };
  for (const until = performance.now() + ROUND_TIME; performance.now() < until; ) {
    const start = performance.now();
    lap.answer = work();
    lap.time = Math.min(lap.time, performance.now() - start);
  }
  process.send?.(lap);
});

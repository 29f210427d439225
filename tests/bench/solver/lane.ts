/**
 * One contender's own process. Once any WebAssembly memory has grown, V8 adds a check to every use of a typed
 * array, which would slow the JavaScript peers markedly if they shared a process with Downhill.
 */
import { load } from "../../../web/solver/index.ts";
import { cells } from "./cells.ts";
import { type Race, races, TENSORFLOW } from "./races.ts";

const SUITES = { peers: races, grid: cells };

export interface Order {
  suite: keyof typeof SUITES;
  count: number;
  index: number;
}

export interface Lap {
  /** The best of this round, in milliseconds. */
  time: number;
  answer: number[];
}

/** Quick work is repeated for this many milliseconds. */
const ROUND_TIME = 30;

const name = process.argv[2];
// Loading Downhill or TensorFlow.js is enough for that, so each is loaded in its own lane alone.
const solver = name === "Downhill" ? await load() : (null as never);
const tensorflow = name === TENSORFLOW ? await import("./tensorflow.ts") : undefined;

const bySize = new Map<number, Race[]>();
process.on("message", ({ suite, count, index }: Order) => {
  const all = bySize.get(count) ?? SUITES[suite](solver, count, tensorflow);
  bySize.set(count, all);
  const work = all[index].peers[name] ?? all[index].downhill;
  const lap: Lap = { time: Infinity, answer: [] };
  for (const until = performance.now() + ROUND_TIME; performance.now() < until; ) {
    const start = performance.now();
    lap.answer = work();
    lap.time = Math.min(lap.time, performance.now() - start);
  }
  process.send?.(lap);
});

import { setTimeout } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { expect, it } from "vitest";
import { loadCore } from "../../../web/solver/core.ts";
import { finish, type Job } from "../../../web/solver/job.ts";
import { engine, houses, LOSSES, noisyLine, prepare, refusalOf, solver } from "./support.ts";

const { heapBytes } = await loadCore();
setFlagsFromString("--expose-gc");
const collect: () => void = runInNewContext("gc");

/** The shares that a job yields. */
const slicesOf = (job: Job<unknown>): number[] => Array.from(job);

it("keeps the heap flat over a thousand runs, fits, refusals and cancelled jobs", () => {
  const large = { ...noisyLine(20_000), loss: "absolute" } as const;
  const cycle = (i: number): void => {
    const options = { ...houses, loss: LOSSES[i % 3], batchSize: 1 + (i % 7), maxSteps: 200 };
    const run = solver.descend(options);
    run.finish();
    run.at(0);
    run.dispose();
    solver.fit(options).predict(1);
    refusalOf(() => solver.descend({ ...options, start: [1e300, 0] }));
    const job = engine.prepare(large);
    job.next();
    job.return(undefined as never);
  };
  cycle(0);
  const before = heapBytes();
  for (let i = 0; i < 1000; i++) cycle(i);
  expect(heapBytes() - before).toBeLessThan(1000);
});

it("frees forgotten runs and jobs once they are collected", async () => {
  const points = noisyLine(20_000);
  const before = heapBytes();
  const forget = (): void => {
    solver.descend(points).advance(5);
    engine.prepare({ ...points, loss: "absolute" }).next();
  };
  for (let i = 0; i < 50; i++) forget();
  expect(heapBytes() - before).toBeGreaterThan(1e6);
  for (let round = 0; round < 50 && heapBytes() - before > 1000; round++) {
    collect();
    await setTimeout(10);
  }
  expect(heapBytes() - before).toBeLessThan(1000);
});

it("holds 100 million steps in under a megabyte, and seeks any of them in a small part of the work", () => {
  const before = heapBytes();
  const run = finish(
    prepare(houses).descend({ batchSize: 1, rate: 0.01, stop: { rule: "never" }, maxSteps: 1e8 }),
  );
  const slices = slicesOf(run.advance(1e6)).length;
  const atOneMillion = heapBytes() - before;
  const passing = finish(run.seek(1e6));
  finish(run.advance(Infinity));
  expect(heapBytes() - before).toBeLessThan(Math.min(1e6, 2 * atOneMillion));
  const { steps } = run.trace();
  expect([steps[0], steps[100], steps.at(-1)]).toEqual([0, 100, 1e8]);
  expect(steps.length).toBeLessThan(1500);
  expect(finish(run.seek(1e6))).toEqual(passing);
  expect(slicesOf(run.seek(1e8 - 2)).length).toBeLessThan(1.5 * slices);
  expect(slicesOf(run.seek(1e8 - 1))).toEqual([]);
});

it.each(LOSSES)("slices a large %s fit, with progress that only rises", (loss) => {
  const shares = slicesOf(engine.prepare({ ...noisyLine(400_000), loss }));
  expect(shares.length).toBeGreaterThan(4);
  expect(shares).toEqual(shares.toSorted((a, b) => a - b));
  expect(shares.at(-1)).toBeLessThan(1);
});

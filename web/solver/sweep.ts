import { type Job, portion } from "./job.ts";
import type { DescentOptions } from "./options.ts";
import type { Problem, Sweep } from "./types.ts";

/** About five to each power of ten, and enough steps for the rates to have drawn apart. */
const RATES = 31;
const STEPS = 100;

export function* sweep(problem: Problem, options: DescentOptions): Job<Sweep> {
  const probe = yield* portion(problem.descend(options), 0, 0);
  const [low, high] = probe.insight.rateRange;
  const { schedule, maxSteps } = probe.settings;
  const [startCost] = probe.trace().cost;
  probe.dispose();
  const steps = Math.min(STEPS, maxSteps);
  // Ending a trial gives it a verdict, but the cosine's pace follows the step limit, which must then stay.
  const limit = schedule === "cosine" ? maxSteps : steps;

  const results: Sweep["results"] = [];
  for (let i = 0; i < RATES; i++) {
    const rate = low * (high / low) ** (i / (RATES - 1));
    const [begun, done] = [i / RATES, (i + 1) / RATES];
    const run = yield* portion(
      problem.descend({ ...options, rate, schedule, maxSteps: limit }),
      begun,
      begun,
    );
    try {
      yield* portion(run.advance(steps), begun, done);
      const { cost } = yield* portion(run.seek(run.steps), done, done);
      results.push({ rate, cost, verdict: run.verdict });
    } finally {
      run.dispose();
    }
    yield done;
  }
  return { steps, schedule, startCost, bestCost: problem.best.cost, results };
}

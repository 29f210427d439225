import { type Job, portion } from "./job.ts";
import type { DescentOptions } from "./options.ts";
import type { Problem, Sweep } from "./types.ts";

const RATES = 31;
const STEPS = 100;

export function* sweep(problem: Problem, options: DescentOptions): Job<Sweep> {
  const probe = problem.descend(options);
  const [low, high] = probe.insight.rateRange;
  const { schedule, maxSteps } = probe.settings;
  probe.dispose();
  const steps = Math.min(STEPS, maxSteps);
  // Ending a trial gives it a verdict, but the cosine's pace follows the step limit, which must then stay.
  const limit = schedule === "cosine" ? maxSteps : steps;

  const results: Sweep["results"] = [];
  for (let i = 0; i < RATES; i++) {
    const rate = low * (high / low) ** (i / (RATES - 1));
    const run = problem.descend({ ...options, rate, schedule, maxSteps: limit });
    const done = (i + 1) / RATES;
    try {
      yield* portion(run.advance(steps), i / RATES, done);
      const { cost } = yield* portion(run.seek(run.steps), done, done);
      results.push({ rate, cost, verdict: run.verdict });
    } finally {
      run.dispose();
    }
    yield done;
  }
  return { steps, schedule, results };
}

/** Trying other settings on the same problem, out of sight. */
import type { Job } from "../solver/job.ts";
import type { Descent, Problem, Verdict } from "../solver/types.ts";
import type { RunConfig } from "./scene.ts";
import { descentOptions } from "./solver-options.ts";

export interface Ending {
  readonly verdict: Verdict;
  /** The cost less the best cost. */
  readonly excess: number;
}

/** Noise that has not died down by now seldom does, and the reader is waiting. */
const MAX_NOISY_STEPS = 50_000;

/** From this condition number on, the valley's shape is what holds a run back. */
const NARROW_VALLEY = 1000;

export const inNarrowValley = ({ insight }: Descent): boolean =>
  (insight.conditionNumber ?? 0) > NARROW_VALLEY;

export function endingOf(descent: Descent): Ending {
  const { excess } = descent.trace();
  return { verdict: descent.verdict, excess: excess[excess.length - 1] };
}

export function* tryRun(problem: Problem, run: RunConfig): Job<Ending> {
  const descent = problem.descend(descentOptions(run));
  try {
    yield* descent.advance(run.batchSize === null ? Infinity : MAX_NOISY_STEPS);
    return endingOf(descent);
  } finally {
    descent.dispose();
  }
}

/** Why a run did not converge. A cause is named only after mending that one thing has been seen to help. */
import type { Job } from "../solver/job.ts";
import type { Descent, Problem } from "../solver/types.ts";
import type { RunConfig } from "./scene.ts";
import { descentOptions } from "./solver-options.ts";
import { endingOf, inNarrowValley, tryRun } from "./trial.ts";

export type Cause =
  | "luckyBatch"
  | "fastDecay"
  | "unscaled"
  | "tooSmall"
  | "looseRule"
  | "noise"
  | "tooLarge"
  | "fixedRate"
  | "fewSteps"
  | "alike";

/** A cause, whether it could be the one, and the change that would mend it. */
type Suspect = readonly [cause: Cause, possible: boolean, mend: Partial<RunConfig>];

/** The rate that "auto" would choose. */
function automaticRate(problem: Problem, run: RunConfig): number {
  const probe = problem.descend(descentOptions({ ...run, rate: "auto" }));
  probe.dispose();
  return probe.settings.rate;
}

/** The most specific first: more steps, for one, would help nearly any run a little. */
function suspects(problem: Problem, run: RunConfig, descent: Descent): Suspect[] {
  const { verdict, steps } = descent;
  const { rate, schedule, decay, batchSize } = descent.settings;
  // Where this is known, any stable rate settles by itself, and only one above it is too large.
  const { bestRate } = descent.insight;
  const usual = automaticRate(problem, run);
  const sampled = batchSize < problem.best.rowsUsed;
  const stopped = verdict === "stopped-early";
  const slow = stopped || verdict === "out-of-steps";
  const tightRule = { stopRule: "optimum", stopTolerance: null } as const;
  // A rate means something else in other coordinates, so there it is the same share of the automatic one.
  const scaledRate = Math.min(1, rate / usual) * automaticRate(problem, { ...run, scaling: "standardize" });
  return [
    ["luckyBatch", stopped && sampled && run.stopRule === "step", tightRule],
    ["fastDecay", run.decay !== null && decay * steps > 3, { decay: null }],
    [
      "unscaled",
      slow && run.scaling === "none" && inNarrowValley(descent),
      { scaling: "standardize", rate: scaledRate },
    ],
    ["tooSmall", slow && rate < usual / 10, { rate: usual }],
    ["looseRule", stopped, tightRule],
    ["noise", verdict === "hovering" && sampled, { batchSize: null }],
    ["tooLarge", rate > 1.5 * (bestRate ?? Infinity), { rate: usual }],
    ["fewSteps", verdict === "out-of-steps" && run.maxSteps !== null, { maxSteps: null }],
    ["tooLarge", verdict === "diverged" || (bestRate === null && rate > 1.5 * usual), { rate: usual }],
    // This decay divides the rate by 1,000 over as many steps.
    [
      "fixedRate",
      !stopped && bestRate === null && schedule === "constant",
      { schedule: "exponential", decay: 7 / (steps + 1) },
    ],
    ["fewSteps", verdict === "out-of-steps" && !inNarrowValley(descent), { maxSteps: 3 * steps }],
  ];
}

export function* findCause(problem: Problem, run: RunConfig, descent: Descent): Job<Cause | null> {
  const { excess } = endingOf(descent);
  // Whatever the solver chose stays as it was, so that a mend changes one thing.
  const { rate, schedule, decay } = descent.settings;
  const asItRan = { ...run, rate, schedule, decay };
  for (const [cause, possible, mend] of suspects(problem, run, descent)) {
    if (!possible) continue;
    const mended = yield* tryRun(problem, { ...asItRan, ...mend });
    if (mended.verdict === "converged" || (mended.verdict !== "diverged" && mended.excess < excess / 2))
      return cause;
  }
  // No setting mends this one.
  return descent.verdict === "out-of-steps" && run.scaling !== "none" && inNarrowValley(descent)
    ? "alike"
    : null;
}

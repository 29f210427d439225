/** What to change when a run did not converge. A cure is offered only after the solver has seen it converge. */
import type { Job } from "../solver/job.ts";
import type { Cause, Problem } from "../solver/types.ts";
import { makeRun, sameValue } from "./fields.ts";
import type { RunConfig } from "./scene.ts";
import { descentOptions } from "./solver-options.ts";

const { start: _, preset: __, ...defaults } = makeRun();
const { rate, schedule, decay, stopRule, stopTolerance, maxSteps } = defaults;
const keepGoing = { stopRule, stopTolerance, maxSteps };
const automaticRate = { rate, schedule, decay, ...keepGoing };

/** The smallest change first. */
const CURES = {
  keepGoing,
  automaticRate,
  standardize: { ...automaticRate, scaling: "standardize" },
  allRows: { ...automaticRate, batchSize: null },
  whiten: { ...automaticRate, scaling: "whiten" },
  defaults,
} as const satisfies Record<string, Partial<RunConfig>>;

type Name = keyof typeof CURES;

/** The cures that go with each cause. They are tried before the others. */
const FOR_CAUSE: Record<Cause, readonly Name[]> = {
  "lucky-batch": ["keepGoing"],
  "loose-rule": ["keepGoing"],
  "few-steps": ["keepGoing"],
  "small-rate": ["automaticRate"],
  "large-rate": ["automaticRate"],
  "fixed-rate": ["automaticRate"],
  "fast-decay": ["automaticRate"],
  noise: ["automaticRate", "allRows"],
  unscaled: ["standardize", "whiten"],
  "alike-terms": ["whiten"],
};

/** Noise that has not died down by now seldom does, and the reader is waiting. */
const MAX_NOISY_STEPS = 50_000;

export interface Cure {
  readonly name: Name | "exact";
  readonly values: Partial<RunConfig>;
}

/** Starts the run at the optimum. That is a preset, so the next change gives the run its way down again. */
function exactFit({ preset, stopRule }: RunConfig): Cure {
  const values = { start: "optimum", preset: [...new Set([...preset, "start" as const])] } as const;
  return { name: "exact", values: stopRule === "never" ? { ...values, ...keepGoing } : values };
}

function* converges(problem: Problem, config: RunConfig, patient: boolean): Job<boolean> {
  const run = yield* problem.descend(descentOptions(config));
  try {
    yield* run.advance(config.batchSize === null || patient ? Infinity : MAX_NOISY_STEPS);
    return run.verdict === "converged";
  } finally {
    run.dispose();
  }
}

export function* findCure(problem: Problem, config: RunConfig, cause: Cause | null): Job<Cure | null> {
  const names = [...(cause ? FOR_CAUSE[cause] : []), ...(Object.keys(CURES) as Name[])];
  const cures: Cure[] = names
    // Whitening standardizes too, so going back to that cures nothing.
    .filter((name) => name !== "standardize" || config.scaling === "none")
    .map((name) => ({ name, values: CURES[name] }));
  const tried = [config];
  for (const cure of [...cures, exactFit(config)]) {
    const cured = { ...config, ...cure.values };
    if (tried.some((other) => sameValue(other, cured))) continue;
    tried.push(cured);
    // Where more steps are said to be the need, they get their full trial.
    if (yield* converges(problem, cured, cause === "few-steps" && cure.name === "keepGoing")) return cure;
  }
  return null;
}

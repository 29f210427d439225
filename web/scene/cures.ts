/** What to change when a run did not converge. A cure is offered only after the solver has seen it converge. */
import type { Job } from "../solver/job.ts";
import type { Descent, Problem } from "../solver/types.ts";
import { makeRun, sameValue } from "./fields.ts";
import type { Run } from "./scene.ts";
import { descentOptions } from "./solver-options.ts";

const automaticRate = { rate: "auto", schedule: "auto", decay: null } as const;
const keepGoing = { stopRule: "optimum", stopTolerance: null, maxSteps: null } as const;
const { start: _, ...defaults } = makeRun();

const CURES = {
  standardize: { ...automaticRate, ...keepGoing, scaling: "standardize" },
  keepGoing,
  automaticRate: { ...automaticRate, ...keepGoing },
  allRows: { ...automaticRate, ...keepGoing, batchSize: null },
  defaults,
  exact: { ...defaults, start: "optimum" },
} as const satisfies Record<string, Partial<Run>>;

export type CureName = keyof typeof CURES;

export interface Cure {
  readonly name: CureName;
  readonly values: Partial<Run>;
}

/** From this condition number on, the valley's shape is what holds a run back. */
const NARROW_VALLEY = 1000;

export const inNarrowValley = ({ insight }: Descent): boolean =>
  (insight.conditionNumber ?? 0) > NARROW_VALLEY;

/** The smallest change first. */
function candidates(run: Run, descent: Descent): CureName[] {
  const { verdict } = descent;
  const slow = verdict === "stopped-early" || verdict === "out-of-steps";
  const unscaled = run.scaling === "none";
  const relevant: [CureName, boolean][] = [
    ["standardize", unscaled && slow && inNarrowValley(descent)],
    ["keepGoing", slow],
    ["automaticRate", true],
    ["allRows", run.batchSize !== null],
    ["standardize", unscaled],
    ["defaults", true],
    ["exact", true],
  ];
  return relevant.filter(([, applies]) => applies).map(([name]) => name);
}

/** Noise that has not died down by now seldom does, and the reader is waiting. */
const MAX_NOISY_STEPS = 50_000;

export function* findCure(problem: Problem, run: Run, descent: Descent): Job<Cure | null> {
  const tried = [run];
  for (const name of candidates(run, descent)) {
    const cured = { ...run, ...CURES[name] };
    if (tried.some((other) => sameValue(other, cured))) continue;
    tried.push(cured);
    const trial = problem.descend(descentOptions(cured));
    try {
      yield* trial.advance(cured.batchSize === null ? Infinity : MAX_NOISY_STEPS);
      if (trial.verdict === "converged") return { name, values: CURES[name] };
    } finally {
      trial.dispose();
    }
  }
  return null;
}

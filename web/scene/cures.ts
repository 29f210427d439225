/** What to change when a run did not converge. A cure is offered only after the solver has seen it converge. */
import type { Job } from "../solver/job.ts";
import type { Descent, Problem } from "../solver/types.ts";
import { makeRun, sameValue } from "./fields.ts";
import type { RunConfig } from "./scene.ts";
import { inNarrowValley, tryRun } from "./trial.ts";

const automaticRate = { rate: "auto", schedule: "auto", decay: null } as const;
const keepGoing = { stopRule: "optimum", stopTolerance: null, maxSteps: null } as const;
const { start: _, preset: __, ...defaults } = makeRun();

const CURES = {
  standardize: { ...automaticRate, ...keepGoing, scaling: "standardize" },
  keepGoing,
  automaticRate: { ...automaticRate, ...keepGoing },
  allRows: { ...automaticRate, ...keepGoing, batchSize: null },
  defaults,
} as const satisfies Record<string, Partial<RunConfig>>;

export interface Cure {
  readonly name: keyof typeof CURES | "exact";
  readonly values: Partial<RunConfig>;
}

/** The smallest change first. */
function candidates(run: RunConfig, descent: Descent): (keyof typeof CURES)[] {
  const { verdict } = descent;
  const slow = verdict === "stopped-early" || verdict === "out-of-steps";
  const unscaled = run.scaling === "none";
  const relevant: [keyof typeof CURES, boolean][] = [
    ["standardize", unscaled && slow && inNarrowValley(descent)],
    ["keepGoing", slow],
    ["automaticRate", true],
    ["allRows", run.batchSize !== null],
    ["standardize", unscaled],
    ["defaults", true],
  ];
  return relevant.filter(([, applies]) => applies).map(([name]) => name);
}

/** Starts the run at the optimum. That is a preset, so the next change gives the run its way down again. */
function exactFit({ preset, stopRule }: RunConfig): Cure {
  const values = { start: "optimum", preset: [...new Set([...preset, "start" as const])] } as const;
  return { name: "exact", values: stopRule === "never" ? { ...values, stopRule: "optimum" } : values };
}

export function* findCure(problem: Problem, run: RunConfig, descent: Descent): Job<Cure | null> {
  const tried = [run];
  const cures: Cure[] = candidates(run, descent).map((name) => ({ name, values: CURES[name] }));
  for (const cure of [...cures, exactFit(run)]) {
    const cured = { ...run, ...cure.values };
    if (tried.some((other) => sameValue(other, cured))) continue;
    tried.push(cured);
    if ((yield* tryRun(problem, cured)).verdict === "converged") return cure;
  }
  return null;
}

import type { Job } from "../../solver/job.ts";
import type { State } from "../../solver/types.ts";
import type { Queries } from "../queries.ts";
import type { RunResult } from "../snapshot.ts";

/** About as many as anyone checks by hand. */
const EVERY_STEP_UP_TO = 10;

/** The states that a tutorial would print: the first steps, then 20, 50, 100 and so on, and the last. */
export function* milestones(queries: Queries, run: RunResult): Job<State[] | null> {
  const last = run.steps;
  const steps = Array.from({ length: EVERY_STEP_UP_TO + 1 }, (_, step) => step);
  for (let power = EVERY_STEP_UP_TO; power < last; power *= 10) steps.push(2 * power, 5 * power, 10 * power);
  const states: State[] = [];
  for (const step of [...steps.filter((each) => each < last), last]) {
    const state = yield* queries.seek(run, step);
    if (!state) return null;
    states.push(state);
  }
  return states;
}

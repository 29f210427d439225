import type { Job } from "../../solver/job.ts";
import type { Descent, State } from "../../solver/types.ts";

const EVERY_STEP_UP_TO = 10;

/** The states that a tutorial would print: the first steps, then 20, 50, 100 and so on, and the last. */
export function* milestones(descent: Descent, last: number): Job<State[]> {
  const steps = Array.from({ length: EVERY_STEP_UP_TO + 1 }, (_, step) => step);
  for (let power = EVERY_STEP_UP_TO; power < last; power *= 10) steps.push(2 * power, 5 * power, 10 * power);
  const states: State[] = [];
  for (const step of [...steps.filter((each) => each < last), last]) states.push(yield* descent.seek(step));
  return states;
}

import { parameterCount, type Run, type Scene } from "../scene/scene.ts";
import { descentOptions, modelOptions } from "../scene/solver-options.ts";
import { DownhillError } from "../solver/error.ts";
import type { Job } from "../solver/job.ts";
import type { Descent, Engine, Problem } from "../solver/types.ts";
import type { Result, RunResult, Task } from "../views/lab.ts";
import type { Tasks } from "./tasks.ts";

interface Prepared {
  readonly scene: Scene;
  readonly problem: Problem;
}

interface Running {
  readonly run: Run;
  readonly descent: Descent;
  readonly stepping: Task<void>;
}

function* prepare(engine: Engine, scene: Scene): Job<Prepared> {
  return { scene, problem: yield* engine.prepare(modelOptions(scene.data, scene.model)) };
}

/** Keeps the solver's answer in step with the scene, redoing only what an edit touched. It owns the solver's handles. */
export class Study {
  result: Result | null = null;
  /** Why the solver refused the scene, if it did. Having nothing to fit is no error. */
  error: unknown = null;
  readonly #tasks: Tasks;
  readonly #preparing: Task<Prepared>;
  #prepared: Prepared | null = null;
  #runs: readonly Run[] | null = null;
  #running: Running[] = [];

  constructor(tasks: Tasks) {
    this.#tasks = tasks;
    this.#preparing = tasks.make();
  }

  /** How far the exact answer has got, while it is being sought. */
  get progress(): number | null {
    return this.#preparing.progress;
  }

  update(engine: Engine, scene: Scene, inGesture: boolean): void {
    // One that finished since the last frame is adopted before the next can take its place.
    this.#adopt();
    this.#preparing.want([scene.data, scene.model], () => prepare(engine, scene), inGesture);
    this.#adopt();

    const failure = this.#preparing.error;
    if (!this.#prepared) {
      this.error = failure instanceof DownhillError && failure.code === "no-rows" ? null : failure;
      this.result = null;
      return;
    }
    const solved = this.#prepared.scene;
    const current = solved.data === scene.data && solved.model === scene.model;
    if (!current) this.error = null;
    this.#start(this.#prepared.problem, current ? scene.runs : (this.#runs ?? solved.runs));
    // An answer for points that have since moved can stand in for a moment; one for other data or terms cannot.
    const comparable =
      solved.data.labels === scene.data.labels && parameterCount(solved) === parameterCount(scene);
    this.result = comparable && this.#running.length ? this.#publish(this.#prepared) : null;
  }

  dispose(): void {
    // One that has finished unseen is adopted first, so that it too is freed.
    this.#adopt();
    this.#preparing.clear();
    this.#adopt();
    this.result = this.error = null;
  }

  #adopt(): void {
    const latest = this.#preparing.value;
    if (latest === this.#prepared) return;
    this.#keep([]);
    if (this.#prepared) this.#free(this.#prepared.problem);
    this.#prepared = latest;
    this.#runs = null;
  }

  #start(problem: Problem, runs: readonly Run[]): void {
    if (runs === this.#runs) return;
    this.#runs = runs;
    this.error = null;
    const unclaimed = [...this.#running];
    const next: Running[] = [];
    try {
      for (const run of runs) {
        const index = unclaimed.findIndex((running) => running.run === run);
        next.push(index < 0 ? this.#launch(problem, run) : unclaimed.splice(index, 1)[0]);
      }
    } catch (error) {
      this.error = error;
    }
    this.#keep(this.error ? [] : next);
  }

  #launch(problem: Problem, run: Run): Running {
    const descent = problem.descend(descentOptions(run));
    const running = { run, descent, stepping: this.#tasks.make<void>() };
    this.#running.push(running);
    running.stepping.want([descent], () => descent.advance(Infinity));
    return running;
  }

  #keep(kept: Running[]): void {
    for (const running of this.#running) if (!kept.includes(running)) this.#free(running.descent);
    this.#running = kept;
  }

  #free(handle: Problem | Descent): void {
    this.#tasks.abandon(handle);
    handle.dispose();
  }

  /** The last result itself where nothing has moved on, so that views need not draw it again. */
  #publish({ scene: { data, model }, problem }: Prepared): Result {
    const last = this.result;
    const runs = this.#running.map(({ descent }): RunResult => {
      const { steps, verdict } = descent;
      const known = last?.runs.find(
        (run) => run.descent === descent && run.steps === steps && run.verdict === verdict,
      );
      return known ?? { descent, steps, verdict, trace: descent.trace() };
    });
    if (last?.runs.length === runs.length && runs.every((run, index) => run === last.runs[index]))
      return last;
    return { scene: { data, model, runs: this.#running.map(({ run }) => run) }, problem, runs };
  }
}

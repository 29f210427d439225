import type { Data, Model, Scene } from "../scene/scene.ts";
import { modelOptions } from "../scene/solver-options.ts";
import type { Job } from "../solver/job.ts";
import type { Engine, Problem } from "../solver/types.ts";

/** A problem, prepared or on the way. It outlives the jobs that wait for it, so a change of runs loses none of its work. */
export class Preparation {
  readonly #data: Data;
  readonly #model: Model;
  readonly #job: Job<Problem>;
  #problem: Problem | null = null;
  #error: unknown = null;

  constructor(engine: Engine, { data, model }: Scene) {
    this.#data = data;
    this.#model = model;
    this.#job = engine.prepare(modelOptions(data, model));
  }

  isFor({ data, model }: Scene): boolean {
    return data === this.#data && model === this.#model;
  }

  /** Carries on from wherever the last such job was stopped. */
  *problem(): Job<Problem> {
    while (!this.#problem) {
      const progress = this.#advance();
      if (progress !== null) yield progress;
    }
    return this.#problem;
  }

  dispose(): void {
    this.#job.return(null as never);
    this.#problem?.dispose();
  }

  #advance(): number | null {
    // A generator throws only once, but every job that waits for it must hear why.
    if (this.#error) throw this.#error;
    try {
      const slice = this.#job.next();
      if (!slice.done) return slice.value;
      this.#problem = slice.value;
      return null;
    } catch (error) {
      this.#error = error;
      throw error;
    }
  }
}

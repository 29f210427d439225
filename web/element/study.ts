import { parameterCount, type Scene } from "../scene/scene.ts";
import { DownhillError } from "../solver/error.ts";
import type { Descent, Engine } from "../solver/types.ts";
import { type Result, type RunResult, sameKey, type Task } from "../views/lab.ts";
import { type Solved, solve } from "./solve.ts";
import type { Tasks } from "./tasks.ts";

const keyOf = ({ data, model, runs }: Scene): unknown[] => [data, model, runs];

/** Keeps the solver's answer in step with the scene. It owns the solver's handles. */
export class Study {
  result: Result | null = null;
  /** Why the solver refused the scene, if it did. Having nothing to fit is no error. */
  error: unknown = null;

  readonly #tasks: Tasks;
  readonly #solving: Task<Solved>;
  #underWay = new WeakSet<Descent>();
  /** The last scene that was solved. It is kept through a refusal, so that taking the edit back costs nothing. */
  #solved: Solved | null = null;
  /** The key of the scene whose work was cancelled. */
  #cancelled: readonly unknown[] | null = null;

  constructor(tasks: Tasks) {
    this.#tasks = tasks;
    this.#solving = tasks.make();
  }

  /** How far the answer to the scene has got, until it can be shown. */
  get progress(): number | null {
    return this.#solving.progress;
  }

  get cancelled(): boolean {
    return this.#cancelled !== null;
  }

  cancel(scene: Scene): void {
    this.#cancelled = keyOf(scene);
    this.#stopSolving();
    for (const descent of this.#solved?.descents ?? []) this.#tasks.abandon(descent);
    this.#underWay = new WeakSet();
    // An answer to an earlier scene must not stand in for good.
    const current = this.#solved && sameKey(keyOf(this.#solved.scene), this.#cancelled) ? this.#solved : null;
    this.result = current && this.#publish(current);
  }

  resume(): void {
    this.#cancelled = null;
  }

  /** `playhead` is given only during a gesture. */
  update(engine: Engine, scene: Scene, playhead: number | null): void {
    if (sameKey(keyOf(scene), this.#cancelled)) return;
    this.resume();
    const inGesture = playhead !== null;
    const solving = this.#solving;
    // One that finished since the last frame is adopted before the next can take its place.
    this.#adopt(solving.value ?? this.#solved);
    solving.want(keyOf(scene), () => solve(engine, scene, this.#solved, playhead), inGesture);
    const nothingToFit = solving.error instanceof DownhillError && solving.error.code === "no-rows";
    this.#adopt(nothingToFit ? null : (solving.value ?? this.#solved));
    this.error = nothingToFit ? null : solving.error;

    const solved = solving.error ? null : this.#solved;
    // In a gesture the runs stay where their head start left them, so that their length does not flicker.
    if (solved && !inGesture && solving.progress === null) this.#carryOn(solved);
    // An answer for points that have since moved can stand in for a moment; one for other data or terms cannot.
    const comparable =
      solved?.scene.data.labels === scene.data.labels &&
      parameterCount(solved.scene) === parameterCount(scene);
    this.result = comparable ? this.#publish(solved) : null;
  }

  dispose(): void {
    this.#stopSolving();
    this.#adopt(null);
    this.result = this.error = this.#cancelled = null;
  }

  #stopSolving(): void {
    // One that has finished unseen is adopted first, so that it too is freed in time.
    this.#adopt(this.#solving.value ?? this.#solved);
    this.#solving.clear();
  }

  #adopt(next: Solved | null): void {
    if (next === this.#solved) return;
    const [before, after] = [this.#solved, next].map((each) =>
      each ? [...each.descents, each.problem] : [],
    );
    this.#solved = next;
    for (const handle of before.filter((each) => !after.includes(each))) {
      this.#tasks.abandon(handle);
      handle.dispose();
    }
  }

  #carryOn({ descents }: Solved): void {
    for (const descent of descents) {
      if (descent.verdict !== "running" || this.#underWay.has(descent)) continue;
      this.#underWay.add(descent);
      this.#tasks.make().want([descent], () => descent.advance(Infinity));
    }
  }

  /** The last result itself where nothing has moved on, so that views need not draw it again. */
  #publish({ scene, problem, descents }: Solved): Result {
    const last = this.result;
    const runs = descents.map((descent): RunResult => {
      const { steps, verdict } = descent;
      const known = last?.runs.find(
        (run) => run.descent === descent && run.steps === steps && run.verdict === verdict,
      );
      return known ?? { descent, steps, verdict, trace: descent.trace() };
    });
    return last && sameKey(runs, last.runs) ? last : { scene, problem, runs };
  }
}

import { withEveryRun } from "../scene/edits.ts";
import { parseField } from "../scene/field-text.ts";
import type { FieldName, Values } from "../scene/fields.ts";
import { type Entry, History } from "../scene/history.ts";
import { rateGrade, withChoice, withNewData, withoutUnsuitedPresets } from "../scene/presets.ts";
import { chosenIndex, type Data, type Scene } from "../scene/scene.ts";
import type { Engine } from "../solver/types.ts";
import { type EditOptions, type Lab, type Moment, type Notice, type Result, sameKey } from "../views/lab.ts";
import { forRuns } from "../views/palette.ts";
import { type Timeline, timelineOf } from "../views/timeline.ts";
import { noteMotion } from "./budget.ts";
import { Moments } from "./moments.ts";
import { Playback } from "./playback.ts";
import { Study } from "./study.ts";
import { allowsMotion } from "./surroundings.ts";
import { Tasks } from "./tasks.ts";

export interface Listener {
  /** Something needs a frame. */
  wake(): void;
  /** An edit is complete. */
  changed(): void;
  /** Playback has reached the end. `run` is the chosen one. */
  finished(result: Result, run: number): void;
}

/** One element's state and its rules of change, apart from the DOM: scene, undo, the solver's answer, the playhead. */
export class Session {
  readonly tasks: Tasks;
  readonly study: Study;
  readonly playback = new Playback();
  history: History;
  moment: Moment | null = null;
  notice: Notice | null = null;
  selectedRow: number | null = null;
  /** The fields that the author set by attribute. New data does not reset them. */
  authored: Partial<Values> = {};
  opening: Scene | null = null;
  readonly #listener: Listener;
  readonly #moments: Moments;
  /** The reader's last edit, until the solver has accepted it. */
  #onTrial: Omit<Notice, "error"> | null = null;
  #replayAfterGesture = false;
  /** Each run's rateGrade when the scene was last at rest, and whether points have been edited since. */
  #rateGrades: number[] = [];
  #pointsEdited = false;

  constructor(scene: Scene, listener: Listener) {
    this.#listener = listener;
    this.history = new History(scene);
    this.tasks = new Tasks(listener.wake);
    this.study = new Study(this.tasks);
    this.#moments = new Moments(this.tasks);
  }

  get scene(): Scene {
    return this.history.current;
  }

  get timeline(): Timeline | null {
    return this.study.result && timelineOf(this.study.result, this.scene.view);
  }

  /** Shows a whole scene, at its own step. */
  load(scene: Scene, work: object = {}): void {
    this.history.push(scene, { work });
    this.#arrive(true);
  }

  /** Starts afresh at the last of these, with the others behind it for undo. That is no edit. */
  begin([first, ...later]: readonly Entry[]): void {
    this.history = new History(first.scene, first.work);
    for (const { scene, work } of later) this.history.push(scene, { work });
    this.#arrive(false);
  }

  /** A change by the author. Unlike a reader's, it stands even if the solver refuses it, so that the author sees why. */
  amend(scene: Scene): void {
    if (scene === this.scene) return;
    this.history.push(scene);
    this.#moved(true);
  }

  edit(change: (scene: Scene) => Scene, { gesture = false, replay = false, input }: EditOptions = {}): void {
    const before = this.scene;
    try {
      const scene = change(before);
      if (scene === before) {
        this.refuse(null);
        return;
      }
      this.history.push(scene, { gesture });
    } catch (error) {
      this.refuse({ input, error });
      return;
    }
    this.#moved(!gesture);
    this.#onTrial = { input };
    this.#pointsEdited = this.scene.data !== before.data;
    this.#replayAfterGesture = gesture && replay;
    if (replay && !gesture) this.#replay();
  }

  endGesture(): void {
    if (!this.history.inGesture) return;
    this.history.endGesture();
    if (this.#replayAfterGesture) this.#replay();
    this.#listener.wake();
    this.#listener.changed();
  }

  /** Takes back a gesture that turned out to be something else, such as a scroll. */
  cancelGesture(): void {
    if (!this.history.inGesture) return;
    this.history.retract();
    this.#moved(false);
  }

  setField(field: FieldName, typed: string): void {
    this.edit((scene) => withChoice(scene, { [field]: parseField(field, typed) }), {
      input: { control: field, typed },
    });
  }

  replaceData(data: Data): void {
    const { preset = [], ...authored } = this.authored;
    for (const name of preset) delete authored[name];
    this.load(withEveryRun(withNewData(this.scene, data), authored));
    this.#onTrial = {};
  }

  travel(direction: "undo" | "redo"): void {
    const before = this.scene;
    this.history[direction]();
    if (this.scene === before) return;
    // The selection is a row number, which names another point once rows have come or gone.
    const { data } = this.scene;
    if (data.labels !== before.data.labels || data.y.length !== before.data.y.length) this.selectedRow = null;
    this.#moved(true);
  }

  refuse(notice: Notice | null): void {
    this.notice = notice;
    this.#listener.wake();
  }

  /** Brings the answer and the playhead up to date. Returns whether there is more to do. */
  frame(engine: Engine, now: number | null): boolean {
    const { study, playback, history } = this;
    if (history.inGesture || (playback.playing && study.result)) noteMotion();
    this.tasks.proceed();
    study.update(engine, this.scene, history.inGesture ? playback.position : null);
    if (study.error && this.#onTrial) {
      const notice = { ...this.#onTrial, error: study.error };
      history.retract();
      this.#moved(true);
      this.notice = notice;
      study.update(engine, this.scene, null);
    } else if (study.progress === null) this.#onTrial = null;
    if (study.result && study.progress === null && !history.inGesture)
      this.#reviewPresets(engine, study.result);

    const { timeline, scene } = this;
    if (!study.result || !timeline) {
      this.#moments.clear();
      this.moment = null;
      if (study.progress === null) playback.pause();
      return this.tasks.busy;
    }
    const upToDate = study.progress === null && !history.inGesture;
    const finished = now !== null && upToDate && playback.advance(now, timeline, scene.view.speed);
    const steps = study.result.runs.map((_, run) => timeline.stepAt(run, playback.tick(timeline)));
    this.moment = this.#moments.at(
      study.result,
      steps,
      scene,
      playback.playing || !timeline.complete,
      history.inGesture,
    );
    if (finished) this.#listener.finished(study.result, chosenIndex(scene));
    return this.tasks.busy || (playback.playing && !history.inGesture);
  }

  /** It is `last` for as long as nothing in it changes, which is how views know that only the moment has. */
  snapshot(given: Pick<Lab, "text" | "palette" | "actions">, last: Lab | null): Lab {
    const { scene, study, history, selectedRow, notice, opening } = this;
    const { inGesture, canUndo, canRedo } = history;
    const { result, cancelled } = study;
    const palette = forRuns(given.palette, (result?.scene ?? scene).runs, last?.palette);
    const state = { scene, opening, result, cancelled, selectedRow, notice, inGesture, canUndo, canRedo };
    const next = { ...state, ...given, palette };
    return last && sameKey(Object.values(next), Object.values(last)) ? last : next;
  }

  /** Frees the solver's memory. The next frame, if there is one, works it all out again. */
  release(): void {
    this.#moments.clear();
    this.study.dispose();
    this.moment = null;
  }

  /** Lets the presets go if the points have been moved so far that they no longer suit. */
  #reviewPresets(engine: Engine, { runs }: Result): void {
    const before = this.#rateGrades;
    this.#rateGrades = runs.map(({ descent }) => rateGrade(descent));
    const outgrown = this.scene.runs.some(
      ({ preset }, run) =>
        this.#pointsEdited && preset.includes("rate") && this.#rateGrades[run] < before[run],
    );
    this.#pointsEdited = false;
    if (!outgrown) return;
    this.history.replace(withoutUnsuitedPresets(this.scene));
    this.#moved(true);
    this.study.update(engine, this.scene, null);
  }

  /** Plays from the start, so that descent is seen to find the new answer. */
  #replay(): void {
    if (this.playback.held || !allowsMotion()) return;
    this.playback.seek(0);
    this.playback.play();
  }

  #arrive(byEdit: boolean): void {
    this.playback.seek(this.scene.view.step);
    this.selectedRow = null;
    this.#moved(byEdit);
  }

  #moved(complete: boolean): void {
    this.notice = this.#onTrial = null;
    this.#pointsEdited = false;
    if (this.selectedRow !== null && this.selectedRow >= this.scene.data.y.length) this.selectedRow = null;
    this.#listener.wake();
    if (complete) this.#listener.changed();
  }
}

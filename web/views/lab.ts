/** What the element gives its views: a snapshot to draw, and the actions that a gesture may take. */
import type { Text } from "../locales/index.ts";
import type { FieldName } from "../scene/fields.ts";
import type { Data, Scene } from "../scene/scene.ts";
import type { Job } from "../solver/job.ts";
import type { Descent, Problem, State, Trace, Verdict, WorkedStep } from "../solver/types.ts";
import type { Palette } from "./palette.ts";

export interface Lab {
  readonly scene: Scene;
  /** Null until there is one, and where there is nothing to fit. */
  readonly result: Result | null;
  readonly text: Text;
  readonly palette: Palette;
  readonly selectedRow: number | null;
  /** A drag or the like is under way, so axes hold still. */
  readonly inGesture: boolean;
  /** The reader has cancelled the work on this scene. */
  readonly cancelled: boolean;
  /** The scene as its author set it up, where there is one. */
  readonly opening: Scene | null;
  readonly canUndo: boolean;
  readonly canRedo: boolean;
  readonly notice: Notice | null;
  readonly actions: Actions;
}

export interface Result {
  /** What was solved. While large data is being edited, this lags behind the lab's scene. */
  readonly scene: Pick<Scene, "data" | "model" | "runs">;
  readonly problem: Problem;
  readonly runs: readonly RunResult[];
}

/** A run as far as it has been worked out. */
export interface RunResult {
  readonly descent: Descent;
  readonly steps: number;
  readonly verdict: Verdict;
  readonly trace: Trace;
}

/** Where playback has got to. It changes every frame, so it travels apart from the lab. */
export interface Moment {
  /** One per run. */
  readonly states: readonly State[];
  /** The chosen run's next step, where some view shows it. */
  readonly worked: WorkedStep | null;
}

/** A control, by the name of its field or of its cell, and what was typed or picked there. */
export interface Input {
  readonly control: string;
  readonly typed: string;
}

/** Something that was refused. It is shown at the control that it came from, or else above the panels. */
export interface Notice {
  readonly error: unknown;
  readonly input?: Input;
}

export interface EditOptions {
  /** Part of a gesture, which `endGesture` closes as one step of undo. */
  readonly gesture?: boolean;
  /** Play from the start afterwards, unless the reader has paused. */
  readonly replay?: boolean;
  readonly input?: Input;
}

export interface Actions {
  edit(change: (scene: Scene) => Scene, options?: EditOptions): void;
  editData(change: (data: Data) => Data, options?: EditOptions): void;
  endGesture(): void;
  cancelGesture(): void;
  /** Sets a field from what was typed or picked. */
  setField(name: FieldName, typed: string): void;
  /** Takes away the notice. */
  dismiss(): void;
  replaceData(data: Data): void;
  /** Shows a whole other scene. */
  load(scene: Scene): void;
  /** Opens a scene file, or previews a table. */
  open(source: Blob | string): void;
  undo(): void;
  redo(): void;
  select(row: number | null): void;
  /** Tells screen readers. */
  announce(message: string): void;
  play(): void;
  pause(): void;
  seek(tick: number): void;
  /** Stops working the scene out, until `resume`, `play` or an edit. The scene stays as it is. */
  cancel(): void;
  resume(): void;
  task<T>(changed: () => void): Task<T>;
  /** Calls `draw` once, however often it is asked for meanwhile: in this frame if there is time, or else in a later one. */
  inTurn(draw: () => void, urgency: Urgency): void;
  /** For a drag that is no edit: keeps other work from slowing it. */
  noteMotion(): void;
}

/** "now" is for the one chart that the reader is most likely watching. */
export type Urgency = "now" | "marks" | "words";

/** A slot for one job at a time, sliced over frames. */
export interface Task<T> {
  /** From the last job that finished, which need not be the one wanted. */
  readonly value: T | null;
  readonly error: unknown;
  /** From 0 to 1 while a job is under way. */
  readonly progress: number | null;
  /**
   * Starts the job unless the last one had the same key; a short job has finished on return.
   * A patient call lets a job under way finish first, so that constant change cannot starve them all.
   */
  want(key: readonly unknown[], job: () => Job<T>, patient?: boolean): void;
  /** Stops the job and forgets its key and value. */
  clear(): void;
}

/** Keys name all that something depends on, and are compared by identity. */
export const sameKey = (a: readonly unknown[], b: readonly unknown[] | null | undefined): boolean =>
  a.length === b?.length && a.every((part, index) => Object.is(part, b[index]));

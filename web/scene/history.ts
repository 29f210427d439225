import { columnsOf } from "./data.ts";
import type { Scene } from "./scene.ts";

/** More than anyone undoes, and few enough to scan on every edit. */
const MAX_SCENES = 500;
/** Edits to large data copy whole columns, so the oldest are forgotten once they hold this much. */
const MAX_BYTES = 400 * 2 ** 20;

/** One step of undo. */
export interface Entry {
  readonly scene: Scene;
  /** Identifies the piece of work, as the site stores it. Edits keep it; new data, a lesson or a link gets another. */
  readonly work: object;
}

/** Undo and redo: a list of scenes and a place in it. */
export class History {
  #entries: Entry[];
  #place = 0;
  #inGesture = false;

  constructor(scene: Scene, work: object = {}) {
    this.#entries = [{ scene, work }];
  }

  get current(): Scene {
    return this.#entries[this.#place].scene;
  }

  /** The last state of each piece of work that undo leads back through, ending with the current one. */
  get trail(): Entry[] {
    const latest = new Map<object, Entry>();
    for (const entry of this.#entries.slice(0, this.#place + 1)) {
      latest.delete(entry.work);
      latest.set(entry.work, entry);
    }
    return [...latest.values()];
  }

  get canUndo(): boolean {
    return this.#place > 0;
  }

  get canRedo(): boolean {
    return this.#place < this.#entries.length - 1;
  }

  get inGesture(): boolean {
    return this.#inGesture;
  }

  /** All the scenes of one gesture, up to `endGesture`, make one step. */
  push(scene: Scene, { gesture = false, work = this.#entries[this.#place].work } = {}): void {
    if (!(gesture && this.#inGesture)) this.#place++;
    this.#entries.splice(this.#place, Infinity, { scene, work });
    this.#inGesture = gesture;
    this.#forgetOldest();
  }

  /** Changes the last step, without making another. */
  replace(scene: Scene): void {
    this.#entries[this.#place] = { ...this.#entries[this.#place], scene };
  }

  endGesture(): void {
    this.#inGesture = false;
  }

  undo(): void {
    this.endGesture();
    if (this.canUndo) this.#place--;
  }

  redo(): void {
    this.endGesture();
    if (this.canRedo) this.#place++;
  }

  /** Takes back the last step so that it cannot be redone. */
  retract(): void {
    this.undo();
    this.#entries.length = this.#place + 1;
  }

  #forgetOldest(): void {
    const counted = new Set<Float64Array>();
    let bytes = 0;
    const firstTooOld = this.#entries.findLastIndex(({ scene }, index) => {
      for (const column of columnsOf(scene.data)) {
        if (!counted.has(column)) bytes += column.byteLength;
        counted.add(column);
      }
      const age = this.#place - index;
      return age > 1 && (bytes > MAX_BYTES || age >= MAX_SCENES);
    });
    this.#entries.splice(0, firstTooOld + 1);
    this.#place -= firstTooOld + 1;
  }
}

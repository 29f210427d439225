import { columnsOf } from "./data.ts";
import type { Scene } from "./scene.ts";

const MAX_SCENES = 500;
/** Edits to large data copy whole columns, so the oldest are forgotten once they hold this much. */
const MAX_BYTES = 400 * 2 ** 20;

/** Undo and redo: a list of scenes and a place in it. */
export class History {
  #scenes: Scene[];
  #place = 0;
  #inGesture = false;

  constructor(first: Scene) {
    this.#scenes = [first];
  }

  get current(): Scene {
    return this.#scenes[this.#place];
  }

  get canUndo(): boolean {
    return this.#place > 0;
  }

  get canRedo(): boolean {
    return this.#place < this.#scenes.length - 1;
  }

  get inGesture(): boolean {
    return this.#inGesture;
  }

  /** All the scenes of one gesture, up to `endGesture`, make one step. */
  push(scene: Scene, gesture = false): void {
    if (!(gesture && this.#inGesture)) this.#place++;
    this.#scenes.splice(this.#place, Infinity, scene);
    this.#inGesture = gesture;
    this.#forgetOldest();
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
    this.#scenes.length = this.#place + 1;
  }

  #forgetOldest(): void {
    const counted = new Set<Float64Array>();
    let bytes = 0;
    const firstTooOld = this.#scenes.findLastIndex(({ data }, index) => {
      for (const column of columnsOf(data)) {
        if (!counted.has(column)) bytes += column.byteLength;
        counted.add(column);
      }
      const age = this.#place - index;
      return age > 1 && (bytes > MAX_BYTES || age >= MAX_SCENES);
    });
    this.#scenes.splice(0, firstTooOld + 1);
    this.#place -= firstTooOld + 1;
  }
}

import { chosenIndex } from "../scene/scene.ts";
import { describeOutcome, verdictName } from "../views/status/verdict-text.ts";
import type { Store } from "../views/store.ts";
import { isAtEnd } from "../views/timeline.ts";

/** What screen readers are told, through the element's live region. */
export class Announcer {
  readonly #region: () => Element | null;
  /** The run whose verdict was told last, for as long as it is the one on show and at its end. */
  #told: number | null = null;
  #verdictOnShow = false;

  constructor(region: () => Element | null) {
    this.#region = region;
  }

  say(message: string): void {
    this.#verdictOnShow = false;
    this.#region()?.replaceChildren(message);
  }

  /** Tells each verdict as it appears, and takes it back once it no longer holds. */
  follow({ snapshot: { scene, result, text, inGesture }, playhead }: Store): void {
    const index = chosenIndex(scene);
    const run = result?.runs[index];
    const id = run && isAtEnd(run, playhead.current?.states[index]) && !inGesture ? run.id : null;
    if (id === this.#told) return;
    this.#told = id;
    if (result && run && id !== null) {
      this.say(verdictName(text, result, run) + text.colon + describeOutcome(text, result, index, null));
      this.#verdictOnShow = true;
    } else if (this.#verdictOnShow) this.say("");
  }
}

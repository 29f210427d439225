import { type Attributes, attributeOf, readValues } from "../scene/attributes.ts";
import { makeData } from "../scene/data.ts";
import { makeScene, withEveryRun } from "../scene/edits.ts";
import { FIELD_NAMES, valuesOf } from "../scene/fields.ts";
import type { Scene } from "../scene/scene.ts";
import { DownhillError } from "../solver/error.ts";
import type { Session } from "./session.ts";
import { loadSource, SOURCE_ATTRIBUTES } from "./source.ts";

export const SCENE_ATTRIBUTES = [...SOURCE_ATTRIBUTES, ...FIELD_NAMES.map(attributeOf)];

const THEMES = ["auto", "light", "dark"];

export const emptyScene = (): Scene => makeScene(makeData({ x: [], y: [] }));

/** Carries what the author writes in attributes, at first and later on, into the session. */
export class Author {
  /** What is wrong with the attributes as they stand. */
  errors: unknown[] = [];
  readonly #session: Session;
  #seen: Attributes | null = null;
  /** The scene as its source gave it, which is what a removed attribute falls back to. */
  #base = emptyScene();
  #sourceError: unknown = null;
  #loading: AbortController | null = null;
  #loaded = false;

  constructor(session: Session) {
    this.#session = session;
  }

  /** A scene has been put in place, by attributes or by script. */
  get loaded(): boolean {
    return this.#loaded;
  }

  get loading(): boolean {
    return this.#loading !== null;
  }

  /** A script has set the scene itself, so any source that is still on its way is no longer wanted. */
  overrule(attributes: Attributes): void {
    this.#loading?.abort();
    this.#loading = this.#sourceError = null;
    this.#read(attributes);
    this.#loaded = true;
  }

  /** Resolves to whether a new scene was loaded. */
  async apply(attributes: Attributes): Promise<boolean> {
    const before = this.#seen;
    const differs = (name: string): boolean => attributes[name] !== before?.[name];
    this.#read(attributes);
    if (!before || SOURCE_ATTRIBUTES.some(differs)) return this.#load(attributes);

    // Only what changed is applied, so the reader's own edits stay. A load under way will apply them all.
    const changed = FIELD_NAMES.filter((name) => differs(attributeOf(name)));
    const usable = changed.filter(
      (name) => name in this.#session.authored || attributes[attributeOf(name)] === undefined,
    );
    if (this.#loading || !usable.length) return false;
    const values = { ...valuesOf(this.#base), ...this.#session.authored };
    this.#session.amend(
      withEveryRun(this.#session.scene, Object.fromEntries(usable.map((name) => [name, values[name]]))),
    );
    if (usable.includes("step")) this.#session.playback.seek(values.step);
    return false;
  }

  #read(attributes: Attributes): void {
    this.#seen = attributes;
    this.errors = this.#sourceError ? [this.#sourceError] : [];
    this.#session.authored = readValues(attributes, (error) => this.errors.push(error));
    const { theme = "auto" } = attributes;
    if (!THEMES.includes(theme)) {
      this.errors.push(
        new DownhillError({ code: "bad-option", field: "theme", value: theme, rule: { words: THEMES } }),
      );
    }
  }

  async #load(attributes: Attributes): Promise<boolean> {
    this.#loading?.abort();
    this.#loading = new AbortController();
    const { signal } = this.#loading;
    let failure: unknown = null;
    const scene = await loadSource(attributes, signal).catch((error) => {
      failure = error;
      return null;
    });
    if (signal.aborted) return false;

    const undoable = this.#loaded;
    this.overrule(this.#seen ?? attributes);
    this.#sourceError = failure;
    if (failure) this.errors.unshift(failure);
    // A source that fails leaves what was there.
    if (!scene && undoable) return false;
    this.#base = scene ?? emptyScene();
    this.#session.load(withEveryRun(this.#base, this.#session.authored), { undoable });
    return scene !== null;
  }
}

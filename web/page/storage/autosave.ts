/** Keeps every piece of work that this tab goes through, each under a key of its own. */
import { builtInScene } from "../../lessons/index.ts";
import { sameSetup } from "../../scene/compare.ts";
import { makeScene } from "../../scene/edits.ts";
import { makeView } from "../../scene/fields.ts";
import { dataBytes, sceneToBytes, sceneToFile } from "../../scene/file.ts";
import type { Entry } from "../../scene/history.ts";
import type { Scene } from "../../scene/scene.ts";
import {
  latestTrail,
  readWork,
  STORE_NAME,
  type StoredWork,
  summaryOf,
  type TrailItem,
  write,
} from "./store.ts";
import { readPlace, writePlace } from "./tab.ts";

/** How much of the trail a reload reads back. Older work is in the list of recent work. */
const MAX_TRAIL_ITEMS = 20;
/** Reading back more would hold up the first chart. */
const MAX_RESTORED_BYTES = 100 * 2 ** 20;
/** A scene up to this size is copied at once. */
const MAX_COPIED_BYTES = 2 ** 20;

interface Slot {
  readonly key: number;
  /** As it was last stored. Null after a failure. */
  scene: Scene | null;
  /** Another tab shows it too, so a change must go under a new key. */
  shared: boolean;
}

function withStoredView({ lesson, view }: Exclude<TrailItem, number>): Scene {
  const scene = builtInScene(lesson);
  return { ...scene, view: makeScene(scene.data, { view }).view };
}

export class Autosave {
  readonly #slots = new WeakMap<object, Slot>();
  /** The pieces of work that are open in this tab, by their keys in the store. */
  readonly #open = new Map<number, WeakRef<object>>();
  readonly #tabs = new BroadcastChannel(STORE_NAME);
  #trail: readonly TrailItem[] = [];
  #largeWrites = 0;
  #failed = false;

  constructor() {
    this.#tabs.onmessage = ({ data: { key, reply } }): void => {
      const slot = this.#slots.get(this.#open.get(key)?.deref() ?? {});
      if (!slot) return;
      slot.shared = true;
      if (!reply) this.#tabs.postMessage({ key, reply: true });
    };
  }

  get current(): TrailItem | undefined {
    return this.#trail.at(-1);
  }

  /** Leaving the page now would lose work. */
  get unsaved(): boolean {
    return this.#largeWrites > 0 || this.#failed;
  }

  /** This tab's trail or, in a new tab, the latest. `onError` hears of any piece that is damaged. */
  async restore(onError: (error: unknown) => null): Promise<Entry[]> {
    const place = readPlace() ?? { trail: await latestTrail() };
    writePlace(place);
    this.#trail = place.trail;
    const entries: Entry[] = [];
    let bytes = 0;
    for (const item of [...place.trail].reverse()) {
      if (bytes > MAX_RESTORED_BYTES && entries.length > 1) break;
      const step = entries.length ? undefined : place.step;
      const entry = await this.open(item, step).catch(onError);
      if (entry) entries.unshift(entry);
      if (entry) bytes += dataBytes(entry.scene);
    }
    return entries;
  }

  /** Null where it has been deleted. */
  async open(item: TrailItem, step?: number): Promise<Entry | null> {
    const found = typeof item === "number" ? await readWork(item) : withStoredView(item);
    if (!found) return null;
    const scene = { ...found, view: makeView({ ...found.view, step: step ?? found.view.step }) };
    if (typeof item !== "number") return { scene, work: {} };
    // A piece that is opened twice is still one piece.
    const work = this.#open.get(item)?.deref() ?? {};
    this.#assign(work, { key: item, scene, shared: false });
    this.#tabs.postMessage({ key: item });
    return { scene, work };
  }

  /** The playhead is no work, and no concern of other tabs, but a reload should find it where it was. */
  noteStep(step: number): void {
    writePlace({ trail: this.#trail, step });
  }

  /** Stores whatever has changed along the trail. */
  async save(entries: readonly Entry[]): Promise<void> {
    const changed = new Map<Slot, Scene>();
    const items = entries.map(({ scene, work }): TrailItem => {
      if (sameSetup(scene, builtInScene(scene.lesson))) return { lesson: scene.lesson, view: scene.view };
      let slot = this.#slots.get(work);
      if (!slot || (slot.shared && slot.scene !== scene)) {
        slot = { key: Date.now() + Math.random(), scene: null, shared: false };
        this.#assign(work, slot);
      }
      if (slot.scene !== scene) changed.set(slot, scene);
      slot.scene = scene;
      return slot.key;
    });
    // Lessons that were only looked at must not push the reader's own work off the trail.
    this.#trail = items
      .filter((item, index) => typeof item === "number" || typeof items[index + 1] !== "object")
      .slice(-MAX_TRAIL_ITEMS);
    writePlace({ trail: this.#trail });
    try {
      await this.#write(changed);
      this.#failed = false;
    } catch (error) {
      for (const slot of changed.keys()) slot.scene = null;
      this.#failed ||= changed.size > 0;
      if (this.#failed) throw error;
    }
  }

  #assign(work: object, slot: Slot): void {
    this.#open.delete(this.#slots.get(work)?.key ?? 0);
    this.#slots.set(work, slot);
    this.#open.set(slot.key, new WeakRef(work));
  }

  async #write(changed: ReadonlyMap<Slot, Scene>): Promise<void> {
    // A small scene is written with no await, so that closing the page cannot lose it. Private windows in WebKit refuse blobs, too.
    const isSmall = (scene: Scene): boolean => dataBytes(scene) <= MAX_COPIED_BYTES;
    const large = Number(![...changed.values()].every(isSmall));
    this.#largeWrites += large;
    try {
      const works = new Map<number, StoredWork>();
      for (const [slot, scene] of changed) {
        const file = isSmall(scene) ? sceneToBytes(scene) : await sceneToFile(scene);
        // A later change may have overtaken this one.
        if (slot.scene === scene) works.set(slot.key, { ...summaryOf(scene, Date.now()), file });
      }
      await write(works, this.#trail);
    } finally {
      this.#largeWrites -= large;
    }
  }
}

/** The reader's work, kept in the browser. Each tab has a slot of its own, so that two tabs cannot overwrite each other. */
import { createStore, delMany, get, keys, set, setMany } from "idb-keyval";
import { sceneFromFile, sceneToFile } from "../scene/file.ts";
import type { Scene } from "../scene/scene.ts";

const MAX_SLOTS = 20;
const MAX_COPIED_BYTES = 2 ** 20;
const LATEST = "latest";
const LANGUAGE = "language";

const store = createStore(`downhill ${location.pathname.replace(/index\.html$/, "")}`, "work");

/** A tab's slot is named by when it first saved, and the name lives in its history entry, which a reload keeps. */
let slot: number | undefined = history.state?.slot;

let newest: Scene | undefined;

/** Storage may be refused, as in a private window, and then there is simply nothing in it. */
async function read<T>(key: IDBValidKey): Promise<T | undefined> {
  try {
    return await get<T>(key, store);
  } catch {
    return undefined;
  }
}

/** This tab's work or, in a new tab, the latest. */
export async function restoreScene(): Promise<Scene | null> {
  const file = await read<BlobPart>(slot ?? (await read<number>(LATEST)) ?? 0);
  return file ? sceneFromFile(new Blob([file])) : null;
}

export async function saveScene(scene: Scene): Promise<void> {
  slot ??= Date.now();
  // The address's own scene is now out of date, and must not come back on a reload.
  if (location.hash || history.state?.slot !== slot)
    history.replaceState({ slot }, "", location.href.split("#")[0]);
  newest = scene;
  const file = await sceneToFile(scene);
  // Private windows in WebKit refuse blobs, but storing bytes copies them on this thread.
  const stored = file.size <= MAX_COPIED_BYTES ? await file.arrayBuffer() : file;
  // A later, smaller scene may have overtaken this one.
  if (scene !== newest) return;
  await setMany(
    [
      [slot, stored],
      [LATEST, slot],
    ],
    store,
  );
  const slots = (await keys(store)).filter((key) => typeof key === "number");
  await delMany(slots.slice(0, -MAX_SLOTS), store);
}

export const restoreLanguage = (): Promise<string | undefined> => read<string>(LANGUAGE);

export const saveLanguage = async (language: string): Promise<void> => set(LANGUAGE, language, store);

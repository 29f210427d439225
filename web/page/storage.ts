/** The reader's work, kept in the browser. Each tab has a slot of its own, so that two tabs cannot overwrite each other. */
import { createStore, delMany, get, keys, promisifyRequest, set } from "idb-keyval";
import { dataBytes, sceneFromFile, sceneToBytes, sceneToFile } from "../scene/file.ts";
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
  // A small scene is on its way to the disk before anything else can happen. Private windows in WebKit refuse blobs, too.
  if (dataBytes(scene) <= MAX_COPIED_BYTES) await write(slot, sceneToBytes(scene));
  else await writeLarge(slot, scene);
  const slots = (await keys(store)).filter((key) => typeof key === "number");
  await delMany(slots.slice(0, -MAX_SLOTS), store);
}

function write(key: number, file: BlobPart): Promise<void> {
  return store("readwrite", (work) => {
    work.put(file, key);
    work.put(key, LATEST);
    // Left to itself, a transaction waits for this page to hear back, and is dropped if the page goes first.
    work.transaction.commit();
    return promisifyRequest(work.transaction);
  });
}

/** This takes a while, during which the browser asks before it leaves the page. */
async function writeLarge(key: number, scene: Scene): Promise<void> {
  const askFirst = (event: Event): void => event.preventDefault();
  addEventListener("beforeunload", askFirst);
  try {
    const file = await sceneToFile(scene);
    // A later scene may have overtaken this one.
    if (scene === newest) await write(key, file);
  } finally {
    removeEventListener("beforeunload", askFirst);
  }
}

export const restoreLanguage = (): Promise<string | undefined> => read<string>(LANGUAGE);

export const saveLanguage = async (language: string): Promise<void> => set(LANGUAGE, language, store);

import { isSceneFile, sceneFromFile } from "../scene/file.ts";
import type { Scene } from "../scene/scene.ts";
import { checkFileSize } from "../table/error.ts";
import type { ImportSource } from "../views/import/import-view.ts";

/** What a reader has dropped, pasted or chosen: a scene to show, or a table to preview. */
export async function readOpened(source: Blob | string): Promise<Scene | ImportSource> {
  if (typeof source === "string") return { name: null, content: source };
  if (await isSceneFile(source)) return sceneFromFile(source);
  checkFileSize(source.size);
  return {
    name: source instanceof File ? source.name : null,
    content: new Uint8Array(await source.arrayBuffer()),
  };
}

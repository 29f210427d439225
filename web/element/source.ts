/** From an element's attributes to its scene. */
import { isLesson, LESSON_IDS, lessonScene } from "../lessons/index.ts";
import { tutorialPoints } from "../lessons/points.ts";
import { type Attributes, readPoints } from "../scene/attributes.ts";
import { dataFromTable } from "../scene/data.ts";
import { makeScene } from "../scene/edits.ts";
import { SceneError } from "../scene/faults.ts";
import { isSceneFile, sceneFromFile } from "../scene/file.ts";
import { sceneFromPayload } from "../scene/link.ts";
import { withNewData } from "../scene/presets.ts";
import type { Data, Scene } from "../scene/scene.ts";
import { DownhillError } from "../solver/error.ts";
import { checkFileSize } from "../table/error.ts";
import { guessColumns } from "../table/guess.ts";
import { reading } from "../table/read.ts";
import type { ReadOptions, Table } from "../table/types.ts";
import { hintFrom } from "../views/import/language.ts";
import { scheduler } from "./scheduler.ts";

/** The attributes that say where the scene comes from. A change to any of them loads it afresh. */
export const SOURCE_ATTRIBUTES = [
  ...["scene", "lesson", "points", "x", "y"],
  ...["src", "separator", "decimal", "date-order", "encoding", "missing"],
];

async function download(src: string, signal: AbortSignal): Promise<Blob> {
  const failed = (reason: string): SceneError => new SceneError({ code: "failed-src", value: src, reason });
  const unreachable = (error: Error): never => {
    throw failed(error.message);
  };
  const response = await fetch(src, { signal }).catch(unreachable);
  if (!response.ok) throw failed(`HTTP ${response.status}`);
  checkFileSize(Number(response.headers.get("content-length")));
  const file = await response.blob().catch(unreachable);
  checkFileSize(file.size);
  return file;
}

/** A column is named by its heading, or by its position among the numeric columns, from 0. */
function findColumn({ columns }: Table, written: string): number {
  const name = written.trim();
  const named = columns.findIndex((column) => column.name === name);
  const index = named < 0 && /^\d+$/.test(name) ? Number(name) : named;
  if (!columns[index])
    throw new SceneError({ code: "no-column", value: name, columns: columns.map((each) => each.name) });
  return index;
}

async function readData(file: Blob, attributes: Attributes, signal: AbortSignal): Promise<Data> {
  const { x, y, separator, decimal, encoding, missing, "date-order": dateOrder } = attributes;
  // The file is the author's, so the page's language comes before the browser's.
  const language = hintFrom([attributes.lang, document.documentElement.lang, ...navigator.languages]);
  const options = { separator, decimal, encoding, missing, dateOrder, language } as ReadOptions;
  const table = await scheduler.run(reading(new Uint8Array(await file.arrayBuffer()), options), signal);
  const guess = guessColumns(table);
  const named = {
    x: x?.split(",").map((name) => findColumn(table, name)),
    y: y === undefined ? y : findColumn(table, y),
  };
  // Where the author names only one side, the guess for the other must not be the same column.
  const target = named.y ?? (named.x?.includes(guess.y) ? (guess.x[0] ?? guess.y) : guess.y);
  const features = named.x ?? guess.x.map((index) => (index === target ? guess.y : index));
  return dataFromTable(table, { x: features, y: target });
}

async function startingScene({ scene, lesson }: Attributes): Promise<Scene> {
  if (scene !== undefined) return sceneFromPayload(scene);
  if (lesson === undefined) return makeScene(tutorialPoints);
  if (isLesson(lesson)) return lessonScene(lesson);
  throw new DownhillError({
    code: "bad-option",
    field: "lesson",
    value: lesson,
    rule: { words: LESSON_IDS },
  });
}

/** The scene before any other attribute is applied. */
export async function loadSource(attributes: Attributes, signal: AbortSignal): Promise<Scene> {
  let scene = await startingScene(attributes);
  const file = attributes.src === undefined ? null : await download(attributes.src, signal);
  if (file && (await isSceneFile(file))) scene = await sceneFromFile(file);
  else {
    const data = file ? await readData(file, attributes, signal) : readPoints(attributes);
    if (data) scene = withNewData(scene, data);
  }
  return scene;
}

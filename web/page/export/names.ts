/** A file that another file refers to is named by its content, so that a later export cannot be mistaken for it. */
import { buf, str } from "crc-32";
import { columnsOf } from "../../scene/data.ts";
import type { Data, Scene } from "../../scene/scene.ts";
import type { Job } from "../../solver/job.ts";

/** Keeps a slice to a small part of a frame. */
const BYTES_PER_SLICE = 2 ** 18;

function* checksum(data: Data, description: unknown): Job<string> {
  let sum = str(JSON.stringify([data.labels, description]));
  const columns = columnsOf(data);
  for (const [index, { buffer, byteOffset, byteLength }] of columns.entries()) {
    for (let from = 0; from < byteLength; from += BYTES_PER_SLICE) {
      sum = buf(new Uint8Array(buffer, byteOffset + from, Math.min(BYTES_PER_SLICE, byteLength - from)), sum);
      yield (index + from / byteLength) / columns.length;
    }
  }
  return (sum >>> 0).toString(16).padStart(8, "0");
}

export function* sceneFileName({ data, ...parts }: Scene): Job<string> {
  return `scene-${yield* checksum(data, [data.heldOut, parts])}.downhill`;
}

export function* dataFileName(data: Data): Job<string> {
  return `downhill-data-${yield* checksum(data, null)}.csv`;
}

import { detect } from "chardet";
import type { Job } from "../solver/job.ts";
import { checkFileSize, checkLimit, TableError } from "./error.ts";

/** Bytes or characters handled in one slice. */
const PIECE = 2 ** 15;
const SAMPLE = { bytes: 2 ** 13, copies: 4 };

/** How ZIP files (xlsx, ods, numbers) and OLE files (xls) begin. */
const WORKBOOK = /^(80,75,3,4|208,207,17,224)$/;
/** Several control characters, or the start of PDF, RTF, HTML or XML, or of JSON records. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: they are what gives a binary file away
const NOT_A_TABLE = /([\x00-\x08][^\x00-\x08]*){4}|^\s*(%PDF|\{\\rtf|<(\?xml|!doctype|html|table)|\[\s*\{)/i;

export interface Text {
  /** Runs of whole lines. Every line ends in "\n". */
  pieces: string[];
  encoding: string;
}

export function* readText(source: string | Uint8Array | ArrayBuffer, encoding?: string): Job<Text> {
  if (typeof source === "string") {
    checkFileSize(source.length);
    return { pieces: yield* piecesOf(source), encoding: "utf-8" };
  }
  checkFileSize(source.byteLength);
  const bytes = ArrayBuffer.isView(source) ? source : new Uint8Array(source);
  if (WORKBOOK.test(bytes.subarray(0, 4).join())) throw new TableError({ code: "not-text", workbook: true });
  const decoder = decoderFor(encoding ?? detect(sampleOf(bytes.subarray(yield* plainLength(bytes)))));
  yield 0;
  const decode = (from: number, to: number) =>
    decoder.decode(bytes.subarray(from, to), { stream: true }) + (to < bytes.length ? "" : decoder.decode());
  const pieces = yield* cut(bytes.length, decode);
  return { pieces, encoding: decoder.encoding };
}

export function piecesOf(text: string): Job<string[]> {
  return cut(text.length, (from, to) => text.slice(from, to));
}

export function countLines(text: string): number {
  let count = 0;
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) count++;
  return count;
}

/** The length of the first lines that are plain ASCII, and so say nothing about the encoding; 0 where all are. */
function* plainLength(bytes: Uint8Array): Job<number> {
  for (let from = 0; from < bytes.length; from += PIECE) {
    const at = firstOddByte(bytes.subarray(from, from + PIECE));
    if (at >= 0) return Math.max(bytes.lastIndexOf(10, from + at) + 1, from + at - SAMPLE.bytes / 2);
    yield 0;
  }
  return 0;
}

/** The first byte that is 0 or above 127. Most files have none, so plain ones are passed over four at a time. */
function firstOddByte(bytes: Uint8Array): number {
  const words = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  let at = 0;
  for (const last = bytes.length - 4; at <= last; at += 4) {
    const word = words.getInt32(at);
    if ((word | (word - 0x01010101)) & 0x80808080) break;
  }
  const within = bytes.subarray(at, at + 4).findIndex((byte) => byte === 0 || byte > 127);
  return within < 0 ? -1 : at + within;
}

/** The first lines, several times over: a table is mostly digits, and chardet needs four other characters to be sure. */
function sampleOf(bytes: Uint8Array): Uint8Array {
  // End on a whole character.
  let start = bytes.subarray(0, SAMPLE.bytes);
  if (start.length < bytes.length) start = start.subarray(0, start.findLastIndex((byte) => byte < 128) + 1);
  const sample = new Uint8Array(start.length * SAMPLE.copies);
  for (let copy = 0; copy < SAMPLE.copies; copy++) sample.set(start, copy * start.length);
  return sample;
}

function decoderFor(label: string | null): TextDecoder {
  try {
    return new TextDecoder(String(label));
  } catch {
    throw new TableError({ code: "bad-option", field: "encoding", value: String(label) });
  }
}

function* cut(size: number, slice: (from: number, to: number) => string): Job<string[]> {
  const pieces: string[] = [];
  let openLine = "";
  let afterReturn = false;
  for (let from = 0; from < size; from += PIECE) {
    let text = slice(from, from + PIECE);
    if (from === 0) {
      text = text.replace(/^\ufeff+/, "");
      if (NOT_A_TABLE.test(text.slice(0, 1000))) throw new TableError({ code: "not-text", workbook: false });
    }
    // A CRLF may straddle two slices.
    if (afterReturn && text[0] === "\n") text = text.slice(1);
    afterReturn = text.endsWith("\r");
    if (text.includes("\r")) text = text.replace(/\r\n?/g, "\n");

    const end = text.lastIndexOf("\n") + 1;
    checkLimit("line", openLine.length + (end ? text.indexOf("\n") : text.length));
    if (end) {
      pieces.push(openLine + text.slice(0, end));
      openLine = "";
    }
    openLine += text.slice(end);
    yield from / size;
  }
  if (openLine) pieces.push(`${pieces.pop() ?? ""}${openLine}\n`);
  return pieces;
}

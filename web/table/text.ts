import type { Job } from "../solver/job.ts";
import { detectEncoding } from "./encoding.ts";
import { checkFileSize, checkLimit, TableError } from "./error.ts";
import type { ReadOptions } from "./types.ts";

/** Bytes or characters handled in one slice. */
const PIECE = 2 ** 15;
/** Bytes from which the encoding is detected. */
const SAMPLE = 2 ** 13;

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

export function* readText(source: string | Uint8Array, { encoding, language }: ReadOptions): Job<Text> {
  if (typeof source === "string") {
    checkFileSize(source.length);
    return { pieces: yield* piecesOf(source), encoding: "utf-8" };
  }
  checkFileSize(source.length);
  if (WORKBOOK.test(source.subarray(0, 4).join())) throw new TableError({ code: "not-text", workbook: true });
  const decoder = decoderFor(encoding ?? detectEncoding(yield* sampleOf(source), language));
  yield 0;
  const decode = (from: number, to: number) =>
    decoder.decode(source.subarray(from, to), { stream: true }) +
    (to < source.length ? "" : decoder.decode());
  const pieces = yield* cut(source.length, decode);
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

/** Plain ASCII says nothing about the encoding, so the sample starts at the first line that holds anything else. */
function* sampleOf(bytes: Uint8Array): Job<Uint8Array> {
  for (let from = 0; from < bytes.length; from += PIECE) {
    const at = firstOddByte(bytes.subarray(from, from + PIECE));
    if (at >= 0) {
      const start = Math.max(bytes.lastIndexOf(10, from + at) + 1, from + at - SAMPLE / 2);
      return bytes.subarray(start, start + SAMPLE);
    }
    yield 0;
  }
  return bytes.subarray(0, SAMPLE);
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

function decoderFor(label: string): TextDecoder {
  try {
    return new TextDecoder(label);
  } catch {
    throw new TableError({ code: "bad-option", field: "encoding", value: label });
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

import { finish } from "../solver/job.ts";
import { checkFileSize, TableError } from "./error.ts";
import { typeName } from "./options.ts";
import { reading } from "./read.ts";
import type { ReadOptions, Table } from "./types.ts";

export { TableError, type TableFault } from "./error.ts";
export type { Column, Place, ReadOptions, Table } from "./types.ts";

type Source = string | Blob | Uint8Array | ArrayBuffer;

/**
 * Reads the numeric columns of a delimited file, of pasted cells or of Python lists.
 * Rejects with a `TableError` that says what to do, rather than guess at a value that is ambiguous.
 */
export async function readTable(source: Source, options?: ReadOptions): Promise<Table> {
  return finish(reading(await contentOf(source), options));
}

async function contentOf(source: Source): Promise<string | Uint8Array> {
  switch (typeName(source)) {
    case "String":
    case "Uint8Array":
      return source as string | Uint8Array;
    case "ArrayBuffer":
      return new Uint8Array(source as ArrayBuffer);
    case "Blob":
    case "File":
      checkFileSize((source as Blob).size);
      return new Uint8Array(await (source as Blob).arrayBuffer());
    default:
      throw new TableError({ code: "bad-option", field: "source", value: typeName(source) });
  }
}

import { finish } from "../solver/job.ts";
import { reading } from "./read.ts";
import type { ReadOptions, Table } from "./types.ts";

export { TableError, type TableFault } from "./error.ts";
export type { Column, Place, ReadOptions, Table } from "./types.ts";

/**
 * Reads the numeric columns of a delimited file, of pasted cells or of Python lists.
 * Rejects with a `TableError` that says what to do, rather than guess at a value that is ambiguous.
 */
export async function readTable(
  source: string | Uint8Array | ArrayBuffer,
  options?: ReadOptions,
): Promise<Table> {
  return finish(reading(source, options));
}

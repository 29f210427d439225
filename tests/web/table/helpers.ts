import { finish } from "../../../web/solver/job.ts";
import { TableError, type TableFault } from "../../../web/table/error.ts";
import { reading } from "../../../web/table/read.ts";
import type { ReadOptions, Table } from "../../../web/table/types.ts";

type Source = string | Uint8Array;

export const read = (source: Source, options?: ReadOptions): Table => finish(reading(source, options));

export const valuesOf = (source: Source, options?: ReadOptions): number[][] =>
  read(source, options).columns.map(({ values }) => [...values]);

export const namesOf = (source: Source, options?: ReadOptions): string[] =>
  read(source, options).columns.map(({ name }) => name);

/** The fault that reading ends in, if any. Any other error is thrown on. */
export function faultOf(source: Source, options?: ReadOptions): TableFault | undefined {
  try {
    read(source, options);
  } catch (error) {
    if (error instanceof TableError) return error.fault;
    throw error;
  }
}

export const day = (iso: string): number => Date.parse(iso) / 86_400_000;

export const lines = (count: number, line: (index: number) => string): string =>
  Array.from({ length: count }, (_, index) => `${line(index)}\n`).join("");

// Times the table reader against the parser alone, and on shapes that could make it slow down or stall.
import { dsvFormat } from "d3-dsv";
import { randomLcg } from "d3-random";
import { TableError } from "../../web/table/error.ts";
import { reading } from "../../web/table/read.ts";

const ROWS = 1_000_000;
const random = randomLcg(1);
const encode = (text: string) => new TextEncoder().encode(text);

/** Milliseconds in all, and in the longest slice. */
function timeReader(bytes: Uint8Array): { total: number; slice: number; outcome: string } {
  const start = performance.now();
  let [last, slice, outcome] = [start, 0, "table"];
  const lap = () => {
    slice = Math.max(slice, performance.now() - last);
    last = performance.now();
  };
  try {
    for (const _ of reading(bytes)) lap();
  } catch (error) {
    if (!(error instanceof TableError)) throw error;
    outcome = error.code;
  }
  lap();
  return { total: last - start, slice, outcome };
}

/** The parser alone, from bytes to rows of strings. */
function timeParser(bytes: Uint8Array, separator: string): { total: number } {
  const start = performance.now();
  dsvFormat(separator).parseRows(new TextDecoder().decode(bytes));
  return { total: performance.now() - start };
}

function bestOf<T extends { total: number }>(runs: number, run: () => T): T {
  return Array.from({ length: runs }, run).sort((a, b) => a.total - b.total)[0];
}

const decimal = () => (1000 * random()).toFixed(3);
const ORDINARY: Record<string, (row: number) => string> = {
  "two numbers": () => `${decimal()},${decimal()}`,
  "two numbers, spaced": () => `${decimal()} ${decimal()}`,
  "17 digits": () => `${random()},${random()}`,
  "quoted, with text": (row) => `"item ${row}","${decimal()}","${decimal()}"`,
  "date and number": (row) => `${new Date(row * 6e4).toISOString().slice(0, 19)},${decimal()}`,
};

const ordinary = Object.entries(ORDINARY).map(([file, line]) => {
  const bytes = encode(Array.from({ length: ROWS }, (_, row) => line(row)).join("\n"));
  const reader = bestOf(3, () => timeReader(bytes));
  const parser = bestOf(3, () => timeParser(bytes, line(0).includes(",") ? "," : " "));
  return {
    file,
    "reader ms": Math.round(reader.total),
    "parser ms": Math.round(parser.total),
    ratio: +(reader.total / parser.total).toFixed(2),
    "longest slice ms": Math.round(reader.slice),
  };
});
console.table(ordinary);

/** Each makes a text of about `size` characters. */
const HOSTILE: Record<string, (size: number) => string> = {
  "one line of digits": (size) => "1".repeat(size),
  "one line of spaces": (size) => `1${" ".repeat(size)}x`,
  "names and spaces": (size) => `total${" ".repeat(size / 2)}x\n1,2\ntotal${" ".repeat(size / 2)}x,3`,
  "two spaced lines": (size) => `a${" ".repeat(size / 2)}x\nb${" ".repeat(size / 2)}y`,
  "one line of columns": (size) => "1,".repeat(size / 2),
  "wide rows": (size) => `${"1,".repeat(4999)}1\n`.repeat(size / 10_000),
  "unclosed quote": (size) => `x,y\n1,2\n"${"3,4\n".repeat(size / 4)}`,
  quotes: (size) => `x,y\n1,2\n${' "'.repeat(size / 2)}`,
  "one cell of JSON": (size) => `x,y,z\n1,2,"${'""a"":1,'.repeat(size / 8)}"\n3,4,b`,
  "blank lines": (size) => `x,y\n1,2${"\n".repeat(size)}`,
  brackets: (size) => `x = [1${"[(".repeat(size / 2)}`,
  "many statements": (size) => `x = [1, 2]\n${"y = f(x)\n".repeat(size / 9)}`,
  "many subtotals": (size) => `k,x\n${"a,1\nb,2\nTotal,3\n".repeat(size / 16)}`,
  "short spaced rows": (size) => `1  2  3\n${"4     6\n".repeat(size / 8)}`,
  "many lists": (size) => "(1, 2)\n".repeat(size / 7),
  "long lists": (size) => `x = [${"1,\n".repeat(size / 6)}]\ny = [${"2,\n".repeat(size / 6)}]`,
};

const hostile = Object.entries(HOSTILE).map(([shape, make]) => {
  const [small, large, huge] = [90_000, 900_000, 9_000_000].map((size) => {
    const bytes = encode(make(size));
    return bestOf(2, () => timeReader(bytes));
  });
  return {
    shape,
    "90 kB ms": Math.round(small.total),
    "900 kB ms": Math.round(large.total),
    "9 MB ms": Math.round(huge.total),
    "longest slice ms": Math.round(Math.max(small.slice, large.slice, huge.slice)),
    outcome: `${large.outcome}, ${huge.outcome}`,
  };
});
console.table(hostile);

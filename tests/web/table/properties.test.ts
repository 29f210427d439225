import fc from "fast-check";
import { expect, test } from "vitest";
import { formatDate, parseDate } from "../../../web/table/date.ts";
import { guessColumns } from "../../../web/table/guess.ts";
import { parseNumber } from "../../../web/table/number.ts";
import { faultOf, read } from "./helpers.ts";

const SETTINGS = { seed: 1, numRuns: Number(process.env.DOWNHILL_FUZZ_RUNS ?? 500) };

const number = fc.oneof(
  fc.integer({ min: -5000, max: 5000 }),
  fc.integer().map((hundredths) => hundredths / 100),
  fc.double({ noNaN: true, noDefaultInfinity: true }).map((value) => value + 0),
);
const matrix = fc
  .integer({ min: 2, max: 5 })
  .chain((width) =>
    fc.array(fc.array(number, { minLength: width, maxLength: width }), { minLength: 1, maxLength: 4 }),
  );

test("numbers come back exactly through every dialect", () => {
  const dialect = fc.record({
    separator: fc.constantFrom(",", ", ", "，", ";", "\t", " ", "   ", "|", " | "),
    decimal: fc.constantFrom(".", ","),
    lineEnd: fc.constantFrom("\n", "\r\n", "\r", "\n\n"),
    quoted: fc.boolean(),
    named: fc.boolean(),
    title: fc.constantFrom("", "# made in 2024, by hand\n\n", "Results\n\n"),
  });
  fc.assert(
    fc.property(matrix, dialect, (rows, { separator, decimal, lineEnd, quoted, named, title }) => {
      const quote = quoted || (decimal === "," && /[,，]/.test(separator)) ? '"' : "";
      const names = rows[0].map((_, at) => (named ? `列${at}` : ""));
      const cells = rows.map((row) => row.map((value) => String(value).replace(".", decimal)));
      const text = (named ? [names, ...cells] : cells)
        .map((row) => row.map((cell) => quote + cell + quote).join(separator))
        .join(lineEnd);
      const { columns, format } = read(title + text, { decimal });
      expect(format.separator).toBe(separator.replace("，", ",").trim() || separator[0]);
      expect(columns.map(({ name }) => name)).toEqual(names);
      expect(columns.map(({ values }) => [...values])).toEqual(
        names.map((_, at) => rows.map((row) => row[at])),
      );
    }),
    SETTINGS,
  );
});

test("typed numbers and dates come back exactly", () => {
  fc.assert(
    fc.property(number, (value) => parseNumber(String(value)) === value),
    SETTINGS,
  );
  const minutes = fc.integer({ min: -5e8, max: 1e9 }).map((count) => count / 1440);
  fc.assert(
    fc.property(minutes, (days) => Math.abs(parseDate(formatDate(days)) - days) < 1e-9),
    SETTINGS,
  );
});

test("anything at all gives a sound table or a TableError", () => {
  const token = fc.constantFrom(
    ...'1 23 4.5 1,234 -6 e9 x y = [ ] ( ) " "" # , , ; | % $ 万 NA Total 03/04/2024 2024-01-05 sep= : .T'.split(
      " ",
    ),
    ...[" ", "\t", "\n", "\n", "\n", "\r", "\0"],
  );
  const soup = fc.array(token, { maxLength: 60, size: "max" }).map((tokens) => tokens.join(""));
  fc.assert(
    fc.property(fc.oneof(soup, soup, soup, fc.string({ unit: "binary" }), fc.uint8Array()), (source) => {
      if (faultOf(source)) return;
      const table = read(source);
      const { length } = table.columns[guessColumns(table).y].values;
      for (const { values } of table.columns) {
        expect(values).toHaveLength(length);
        expect(values.some(Number.isFinite) && !values.some((value) => Math.abs(value) === Infinity)).toBe(
          true,
        );
      }
      for (const { column, row } of table.unread) expect(table.columns[column].values[row]).toBeNaN();
    }),
    { ...SETTINGS, numRuns: 4 * SETTINGS.numRuns },
  );
});

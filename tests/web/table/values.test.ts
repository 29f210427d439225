import { describe, expect, test } from "vitest";
import { formatDate, parseDate } from "../../../web/table/date.ts";
import { readTable } from "../../../web/table/index.ts";
import { parseNumber } from "../../../web/table/number.ts";
import type { ReadOptions } from "../../../web/table/types.ts";
import { day, faultOf, lines, read, valuesOf } from "./helpers.ts";

/** Cells as a spreadsheet puts them on the clipboard, beside a column that proves nothing. */
const pasted = (cells: string[]) => `n\tv\n${lines(cells.length, (i) => `7\t${cells[i]}`)}`;
const column = (cells: string[], options?: ReadOptions) => valuesOf(pasted(cells), options)[1];

describe("numbers", () => {
  test.each([
    [
      ["1,234.5", "2,000", "1,234,567"],
      [1234.5, 2000, 1234567],
    ],
    [
      ["1.234,5", "2.000", "7"],
      [1234.5, 2000, 7],
    ],
    [
      ["1\u00a0234,5", "1'234.5", "12,34,567"],
      [1234.5, 1234.5, 1234567],
    ],
    [
      ["1,234", "0,5"],
      [1.234, 0.5],
    ],
    [
      ["1.234", "2.500"],
      [1.234, 2.5],
    ],
    [
      ["$1,200", "(300)", "-$5", "$-6", "($7.50)", "8-", "$1.5M"],
      [1200, -300, -5, -6, -7.5, -8, 1.5e6],
    ],
    [
      ["12,5 €", "1.200 €"],
      [12.5, 1200],
    ],
    [
      ["12%", "7.5 %", "0.5"],
      [12, 7.5, NaN],
    ],
    [
      ["1.2万元", "8000元", "3亿", "8千"],
      [12000, 8000, 3e8, 8000],
    ],
    [
      ["3千克", "4千克"],
      [3, 4],
    ],
    [
      ["89㎡", "120.5㎡", "70"],
      [89, 120.5, 70],
    ],
    [
      ["5 kg", "300 g", "6kg"],
      [5, NaN, 6],
    ],
    [
      ["5", "300 g", "6"],
      [5, NaN, 6],
    ],
    [
      ["1 year", "2 years", "3 Years"],
      [1, 2, 3],
    ],
    [
      ["900", "1.2k"],
      [900, 1200],
    ],
    [
      ["1e3", "1,5E-2", "2.5D+01", "3×10^4", "+.5", "5.", '="012"'],
      [1000, 0.015, 25, 30000, 0.5, 5, 12],
    ],
    [
      ["1", "2", "3", "4", "5", "10²", "0x1F", "1e999", "1-2", "inf"],
      [1, 2, 3, 4, 5, NaN, NaN, NaN, NaN, NaN],
    ],
  ])("%j", (cells, values) => expect(column(cells)).toEqual(values));

  test.each([
    [
      ["8000", "1.2 lakh", "1.5 lakh"],
      [8000, NaN, NaN],
    ],
    [
      ["900", "1.2m", "1.5m"],
      [900, NaN, NaN],
    ],
    [
      ["8000", "1.2\ufffd", "1.5\ufffd"],
      [8000, NaN, NaN],
    ],
    [
      ["0", "5 min", "10 min"],
      [0, 5, 10],
    ],
    [
      [...Array(10).fill("5 kg"), "300"],
      [...Array(10).fill(5), NaN],
    ],
    [
      ["1.2萬", "3千萬", "2億", "1万亿", "7"],
      [12_000, 3e7, 2e8, 1e12, 7],
    ],
    [
      ["5*", "6†", "7"],
      [5, 6, 7],
    ],
  ])("a mark on only some cells: %j", (cells, values) => {
    const { columns, unread } = read(pasted(cells));
    expect([...columns[1].values]).toEqual(values);
    expect(unread).toHaveLength(values.filter(Number.isNaN).length);
  });

  test("the unit is kept", () => expect(read(pasted(["5 kg", "6 kg"])).columns[1].unit).toBe("kg"));

  test("a marker of missing values matches however the number is written", () => {
    expect(column(["-200", "-200,0", "3,5"], { missing: "-200" })).toEqual([NaN, NaN, 3.5]);
    expect(column(["x", "x", "3"], { missing: "x" })).toEqual([NaN, NaN, 3]);
  });

  test("1,234 is a question, which the option answers", async () => {
    await expect(readTable(pasted(["5", "1,234"]))).rejects.toMatchObject({
      code: "ambiguous-number",
      fault: { line: 3, text: "1,234" },
      message: expect.stringMatching(/Line 3.*1,234.*decimal/),
    });
    expect(column(["5", "1,234"], { decimal: "." })).toEqual([5, 1234]);
    expect(column(["5", "1,234"], { decimal: "," })).toEqual([5, 1.234]);
  });

  test.each([
    "a;b\n1.234;5",
    "a;b\n1,360;0,5\n955;2",
    pasted(["980", "1.250"]),
    pasted(["1.5", "2,5", "1,234"]),
    "price\n1,5\n2,5",
  ])("so is %j", (text) => expect(faultOf(text)?.code).toBe("ambiguous-number"));

  test("other columns settle it, unless its own column does", () => {
    expect(valuesOf("a;b\n1.234;0,5")).toEqual([[1234], [0.5]]);
    expect(valuesOf("a;b\n1.234;0,5\n2.5;1")[0]).toEqual([1.234, 2.5]);
    expect(valuesOf('a,b\n"1,234",5')[0]).toEqual([1234]);
  });

  test("so does the last of many rows", () => {
    const table = read(pasted([...Array(30_000).fill("1.234"), "0,5"]));
    expect([table.columns[1].values[0], table.format.decimal]).toEqual([1234, ","]);
  });
});

describe("dates", () => {
  test.each([
    ...["2024-01-31", "2024/1/31", "2024.01.31", "31/01/2024", "1/31/24", "31.01.2024", "31-Jan-24"],
    ...["31 January 2024", "Wed, Jan 31st, 2024", "2024年1月31日", "2024-01-31T08:00:00+08:00"],
  ])("%s", (text) => {
    expect(parseDate(text)).toBe(day("2024-01-31"));
    expect(read(pasted([text])).columns[1]).toMatchObject({ kind: "date", values: { 0: day("2024-01-31") } });
  });

  test.each(["2024-04", "4/2024", "Apr 2024", "Apr-24", "2024年4月", "2024Q2", "01.04.2024"])(
    "%s",
    (text) => {
      expect(parseDate(text)).toBe(day("2024-04-01"));
    },
  );

  test("numbers under a name such as date are dates, if all of them can be", () => {
    expect(valuesOf("date,trade_date,id\n45322,20240131,20240131")).toEqual([
      [day("2024-01-31")],
      [day("2024-01-31")],
      [20240131],
    ]);
    expect(valuesOf("date\n20240131\n20240231")).toEqual([[20240131, 20240231]]);
    expect(valuesOf("date\n2023\n2024")).toEqual([[2023, 2024]]);
  });

  test("10.2023 is a month only where something says so", () => {
    const months = [day("2023-12-01"), day("2024-01-01")];
    expect(column(["12.2023", "01.2024"])).toEqual(months);
    expect(valuesOf("month\n12.2023\n1.2024")).toEqual([months]);
    expect(column(["1.2001", "1.2013"])).toEqual([1.2001, 1.2013]);
  });

  test("times are shares of a day", () => {
    expect(parseDate("1970-01-02 18:00")).toBe(1.75);
    expect(parseDate("1/1/1970 12:00:00 AM")).toBe(0);
    expect(parseDate("1/1/1970 6:00 pm")).toBe(0.75);
  });

  test.each(["", "2023-02-29", "2024-13-01", "03/04/2024", "Room 2024", "12", "2024-01-01 25:00"])(
    "%j is no date",
    (text) => expect(parseDate(text)).toBeNaN(),
  );

  test("03/04/2024 is a question, which another date or the option answers", () => {
    expect(faultOf(pasted(["03/04/2024"]))).toEqual({ code: "ambiguous-date", line: 2, text: "03/04/2024" });
    expect(column(["03/04/2024", "13/04/2024"])[0]).toBe(day("2024-04-03"));
    expect(column(["03/04/2024", "04/13/2024"])[0]).toBe(day("2024-03-04"));
    expect(column(["03/04/2024"], { dateOrder: "month-first" })).toEqual([day("2024-03-04")]);
  });

  test.each([
    [0, "1970-01-01"],
    [-0.25, "1969-12-31 18:00"],
    [1 / 86_400, "1970-01-01 00:00:01"],
    [1e300, "1e+300"],
    [NaN, ""],
  ])("day %d is shown as %j", (days, text) => expect(formatDate(days)).toBe(text));
});

describe("a typed number", () => {
  test.each([
    [" −1.5 ", -1.5],
    ["１２．５", 12.5],
    ["1e-7", 1e-7],
    ["+2E3", 2000],
    ["1,5", 1.5],
    ["0,001", 0.001],
    ["1.234", 1.234],
    ["1,234.5", 1234.5],
  ])("%j is %d", (text, value) => expect(parseNumber(text)).toBe(value));

  test.each(["", " ", "-", ".", "0x10", "Infinity", "1e999", "1e", "1,234", "1 2", "1.2.3", "5 kg", "--1"])(
    "%j is none",
    (text) => expect(parseNumber(text)).toBeNaN(),
  );
});

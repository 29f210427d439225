import { execFileSync } from "node:child_process";
import { buildSync } from "esbuild";
import { describe, expect, test } from "vitest";
import { LOCALES } from "../../../web/locales/index.ts";
import { checkFileSize } from "../../../web/table/error.ts";
import { readTable } from "../../../web/table/index.ts";
import { reading } from "../../../web/table/read.ts";
import type { ReadOptions } from "../../../web/table/types.ts";
import { faultOf, lines, namesOf, read, valuesOf } from "./helpers.ts";

describe("bytes", () => {
  const text = "\ufeff面积,价格\n50,100\n60,130\n";

  test.each([
    ["utf-8", Buffer.from(text)],
    ["utf-16le", Buffer.from(text, "utf16le")],
    ["utf-16be", Buffer.from(text, "utf16le").swap16()],
  ])("%s", async (encoding, bytes) => {
    const { columns, format } = await readTable(new Uint8Array(bytes).buffer);
    expect([format.encoding, columns[0].name, ...columns[1].values]).toEqual([encoding, "面积", 100, 130]);
  });

  test("a single character is enough to show UTF-8", () => {
    expect(valuesOf(Buffer.from("date,price\n1,−7\n2,15"))[1]).toEqual([-7, 15]);
    expect(valuesOf(Buffer.from("1,5;1\u00a0400,75\n2;8"))[1]).toEqual([1400.75, 8]);
  });

  test.each([10, 3000, 50_000])(
    "UTF-8 is seen when its first such character follows %i plain lines",
    (count) => {
      expect(valuesOf(Buffer.from(`${"1,25\n".repeat(count)}2,−7\n3,８`))[1].slice(-2)).toEqual([-7, 8]);
    },
  );

  test("the encoding can be chosen", () => {
    const gbk = Buffer.from("c3e6bbfd2cbcdbb8f10a312c32", "hex");
    expect(namesOf(gbk, { encoding: "gbk" })).toEqual(["面积", "价格"]);
  });

  test("characters and line ends may straddle slices", () => {
    const bytes = Buffer.from(`x,y\r\n${lines(40_000, () => "−１,２２\r")}1,2,3`);
    expect(faultOf(bytes)).toMatchObject({ line: 40_002 });
    expect(new Set(valuesOf(bytes.subarray(0, -5)).flat())).toEqual(new Set([-1, 22]));
  });

  test.each([
    ["PK\x03\x04\x14\0", true],
    ["\xd0\xcf\x11\xe0\xa1\xb1", true],
    ["\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\x01\0", false],
    ["%PDF-1.7\n1 0 obj", false],
    ['[\n{\n"x": 1,\n"y": 2\n}]', false],
  ])("%j is no table", (content, workbook) => {
    expect(faultOf(Buffer.from(content, "latin1"))).toEqual({ code: "not-text", workbook });
  });

  test.each([{ encoding: "klingon" }, { decimal: ";" }, { missing: -200 }])("%j is refused", (options) => {
    const [field] = Object.keys(options);
    expect(faultOf(Buffer.from("1,2"), options as ReadOptions)).toMatchObject({ code: "bad-option", field });
  });
});

describe("arguments", () => {
  test.each([new Blob(["x,y\n1,2"]), new File(["x,y\n1,2"], "a.csv")])("%s is read", async (blob) => {
    expect([...(await readTable(blob)).columns[1].values]).toEqual([2]);
  });

  test.each([
    [null, "Null"],
    [12, "Number"],
    [[[1, 2]], "Array"],
    [new Float64Array(2), "Float64Array"],
    [Promise.resolve("1,2"), "Promise"],
  ])("the source %o is refused by its type", async (source, type) => {
    await expect(readTable(source)).rejects.toMatchObject({
      fault: { code: "bad-option", field: "source" },
      message: expect.stringMatching(new RegExp(`^source must be .*Blob.* not ${type}`)),
    });
  });

  test.each([
    [{ delimiter: ";" }, /"delimiter" is not an option.*separator/],
    [{ toString: "x" }, /"toString" is not an option/],
    [{ header: "yes" }, /"yes" cannot be used as header/],
    [{ keep: [0] }, /keep/],
    ["gbk", /options must be an object/],
    [null, /options must be an object/],
  ])("the options %j are refused by name", async (options, message) => {
    await expect(readTable("1,2", options)).rejects.toThrow(message);
  });

  test.each([
    ["a;b\n1.234;5", {}],
    ["03/04/2024,5", {}],
    ["1,2", { dateOrder: "sideways" }],
  ])("the page's words for %j quote no option", (text, options) => {
    for (const { tableFault } of Object.values(LOCALES))
      expect(tableFault(faultOf(text, options))).not.toMatch(/dateOrder|-first|decimal(:| to)/);
  });
});

describe("limits", () => {
  test("2,000,000 rows are read, blank lines aside, and one more is refused", () => {
    const full = `x\n${"1\n".repeat(2_000_000)}`;
    expect(read(full + "\n".repeat(5000)).columns[0].values).toHaveLength(2_000_000);
    expect(faultOf(`${full}1`)).toEqual({ code: "too-large", what: "rows", limit: 2_000_000 });
  });

  test.each([
    ["values", `${"1,".repeat(99)}1\n`.repeat(210_000)],
    ["columns", "1,".repeat(20_000)],
    ["line", "1,".repeat(1_000_000)],
  ])("too many: %s", (what, text) => expect(faultOf(text)).toMatchObject({ code: "too-large", what }));

  test("a file is refused by its size", () => {
    expect(() => checkFileSize(2 ** 28)).not.toThrow();
    expect(() => checkFileSize(2 ** 28 + 1)).toThrow(/268,435,456 bytes/);
  });
});

test("progress rises in many slices, and the job can be dropped", () => {
  const text = lines(200_000, (i) => `${i},${i % 7}`);
  const progress = [...reading(text)];
  expect(progress.length).toBeGreaterThan(100);
  expect(progress).toEqual([...progress].sort((a, b) => a - b));
  expect([progress[0], progress.at(-1)]).toEqual([0, 1]);

  const job = reading(text);
  job.next();
  job.return(undefined as never);
  expect(job.next().done).toBe(true);
});

test("the browser bundle is ASCII and needs no eval", () => {
  const contents = `import { readTable } from "./web/table/index.ts"; import "./web/table/guess.ts";
    readTable(new TextEncoder().encode('a,b\\n"1",2')).then((table) => console.log(table.columns[1].values[0] + "!"));`;
  const stdin = { contents, resolveDir: process.cwd() };
  const [{ text }] = buildSync({ stdin, bundle: true, minify: true, write: false }).outputFiles;
  expect(text).not.toMatch(/\P{ASCII}/u);
  const output = execFileSync(process.execPath, ["--disallow-code-generation-from-strings"], { input: text });
  expect(String(output)).toBe("2!\n");
});

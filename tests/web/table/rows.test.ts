import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { faultOf, lines, namesOf, read, valuesOf } from "./helpers.ts";

const SETTINGS = { seed: 1, numRuns: 300 };
const linesOf = (places) => places.map(({ line }) => line);
const PEOPLE = "name,h,w\nA,180,80\nB,160,55\nC,170,60\nD,150,50\n";
const YEARS = "year,a,b\n2001,5,7\n2002,6,9\n2003,8,4\n";

describe("summaries", () => {
  test.each([
    [
      "averages, by their decimals",
      `${PEOPLE}Mittel,165,61.25\nStreuung,12.9,13.1\nHoch,180,80`,
      [6, 7, 8],
      [],
    ],
    ["a word and its arithmetic", `${PEOPLE}平均,165,61\nMedian,165,57.5`, [6, 7], []],
    ["a total in a column of names", `${PEOPLE}Итого,660,245`, [6], []],
    ["labels among years", `${YEARS}Totaal,19,20\nGemiddeld,6.33,6.67`, [5, 6], []],
    ["no label under years", `${YEARS},19,20`, [5], []],
    [
      "subtotals",
      "c,a,b\nA,123,45\nB,234,56\nTeil,357,101\nD,1,2\nE,300,4\nTeil,301,6\nAlles,658,107",
      [4, 7, 8],
      [],
    ],
    ["a total on top, by its word", "c,a\nTotal,702\nA,123\nB,234\nC,345", [2], []],
    ["a total on top, by its sum", "c,a\nWorld,702\nA,123\nB,234\nC,345", [], [2]],
    ["a label that does not add up", `${YEARS}Totaal,25,31`, [], [5]],
    ["an average that could be chance", `${PEOPLE}E,165,61`, [], [6]],
    ["a firm called Total", "firm,a,b\nShell,300,9\nTotal,200,7\nBP,250,8", [], [3]],
    ["a person called Max", `${PEOPLE}Max,175,74`, [], [6]],
    ["a point on a line through the origin", "1,2\n2,4\n3,6\n4,8\n10,20", [], [5]],
    [
      "a pupil called Max, of the mean age",
      "n,age,h\nA,15,160\nB,15,172\nC,14,158\nD,15,166\nMax,15,169",
      [],
      [6],
    ],
    ["South Dakota", "State,a,b\nIA,3,5\nKS,4,8\nMN,6,9\nND,2,3\nNE,5,7\nSD,1,2", [], [7]],
    ["a top standard", "conc,abs\n0,0\n1,0.11\n2,0.19\n3,0.31\n4,0.39\n10,1.00", [], [7]],
    ["even steps", "run,x,y\nA,125,3\nB,250,7\nC,375,9\nD,500,14", [], []],
    ["nothing of the kind", `${PEOPLE}E,171,66`, [], []],
  ])("%s", (_, text, skipped, doubtful) => {
    const table = read(text);
    expect([linesOf(table.skipped), linesOf(table.doubtful)]).toEqual([skipped, doubtful]);
    expect(table.lines.length + skipped.length + +table.format.header).toBe(text.split("\n").length);
  });

  test("gaps keep their rows when a summary above them goes", () => {
    const { unread, lines } = read("c,a,b\nA,1,2\nB,3,5\nSubtotal,4,7\nC,NA,1\nD,2,2");
    expect([unread, [...lines]]).toEqual([[{ column: 0, row: 2, text: "NA" }], [2, 3, 5, 6]]);
  });

  test("a total is found below many rows", () => {
    const { skipped } = read(`id,n\nfirst,4\n${lines(50_000, (i) => `r${i},3`)}Yhteensä,150004`);
    expect(skipped).toEqual([{ line: 50_003, text: "Yhteensä,150004" }]);
  });

  test("ordinary measurements are not taken for summaries", () => {
    const row = fc.tuple(fc.integer({ min: 150, max: 195 }), fc.integer({ min: 450, max: 990 }));
    fc.assert(
      fc.property(fc.array(row, { minLength: 2, maxLength: 30 }), (rows) => {
        const text = `who,h,w\n${lines(rows.length, (i) => `p${i},${rows[i][0]},${(rows[i][1] / 10).toFixed(0)}`)}`;
        expect(read(text).skipped).toEqual([]);
      }),
      SETTINGS,
    );
  });
});

describe("no row goes unseen", () => {
  const small = fc.integer({ min: 0, max: 9 });

  test("each line with a number is a row or is listed, and can be put back", () => {
    const label = fc.constantFrom("a", "b", "Total", "Mean", "Insgesamt", "7", "8", "");
    const rows = fc.array(fc.tuple(label, small, small), { minLength: 1, maxLength: 12 });
    fc.assert(
      fc.property(rows, fc.constantFrom(",", ";", "\t"), (cells, separator) => {
        const all = [["k", "x", "y"], ["1", 4, 2], ...cells];
        const text = all.map((row) => row.join(separator)).join("\n");
        const numbers = all.slice(1).map((_, at) => at + 2);
        const table = read(text);
        expect([...table.lines, ...linesOf(table.skipped)].sort((a, b) => a - b)).toEqual(numbers);
        const whole = read(text, { keep: numbers });
        expect([...whole.columns.at(-1).values]).toEqual(all.slice(1).map((row) => row[2]));
      }),
      SETTINGS,
    );
  });

  test("a pasted list never loses a point", () => {
    const points = fc.array(fc.tuple(small, small), { minLength: 3, maxLength: 8 });
    fc.assert(
      fc.property(points, (some) => {
        const [x, y] = [0, 1].map((at) => some.map((point) => point[at]));
        for (const list of [x, y]) list.push(list.reduce((a, b) => a + b));
        const pairs = x.map((value, at) => `(${value}, ${y[at]})`);
        for (const text of [`x = [${x}]\ny = [${y}]`, `[${pairs}]`, `x ${x.join(" ")}\ny ${y.join(" ")}`])
          expect(valuesOf(text)).toEqual([x, y]);
      }),
      SETTINGS,
    );
  });

  test("gaps in a list keep their places", () => {
    expect(valuesOf("[None, 2, '', 4]")).toEqual([[NaN, 2, NaN, 4]]);
  });

  test("a line above the table is listed if it holds a number", () => {
    expect(read("Survey\nRows,2\n\nx,y\n1,2\n3,5").skipped).toEqual([{ line: 2, text: "Rows,2" }]);
  });
});

describe("between spaces", () => {
  test("a cell stays in its column, or its line is listed", () => {
    const cell = fc.option(fc.integer({ min: -999, max: 9999 }), { nil: NaN, freq: 4 });
    const rows = fc.array(fc.tuple(cell, cell, cell), { minLength: 1, maxLength: 6 });
    const pads = [(text) => text.padStart(7), (text) => text.padEnd(7), (text) => text];
    fc.assert(
      fc.property(rows, fc.constantFrom(...pads), (cells, pad) => {
        const all = [[11, 5, 70], ...cells].map((row, at) => [1e5 + 7 * at, ...row]);
        const written = [["t", "a", "b", "c"], ...all].map((row) =>
          row.map((each) => pad(String(each).replace("NaN", ""))).join(" "),
        );
        const table = read(written.join("\n"));
        for (const [row, line] of table.lines.entries())
          expect(table.columns.map(({ values }) => values[row])).toEqual(all[line - 2]);
        expect(table.lines.length + table.skipped.length).toBe(all.length);
        if (pad !== pads[2]) expect(table.skipped).toEqual([]);
      }),
      SETTINGS,
    );
  });

  test("a short line that is put back ends in gaps", () => {
    expect(valuesOf("1 5 3\n2 6\n3 8 4", { keep: [2] })[2]).toEqual([3, NaN, 4]);
  });
});

describe("the first row", () => {
  test("can be made the names", () => {
    const { columns, format } = read("10,20\n1,3\n2,5", { header: true });
    expect([format.header, columns[1].name, ...columns[1].values]).toEqual([true, "20", 3, 5]);
  });

  test("can be made a row", () => {
    expect(valuesOf("x,2020\n1,2\n3,5", { header: false })[1]).toEqual([2020, 2, 5]);
    expect(valuesOf("1990,2000,2010\n1,2,3", { header: false })[0]).toEqual([1990, 1]);
  });

  test("of pandas's three gives way to the name of the index", () => {
    expect(namesOf("Price,Close,Open\nTicker,A,A\nDate,,\n2024-01-02,1,9")).toEqual([
      "Date",
      "Close",
      "Open",
    ]);
  });

  test("may lack a name for R's quoted row numbers", () => {
    expect(namesOf('"x","y"\n"1",5,600\n"2",7,900')).toEqual(["", "x", "y"]);
  });
});

describe("commas inside numbers", () => {
  test.each(["50,120,000\n72,135,500", "2104, 399,900\n1600, 329,900"])("%j is asked about", (text) => {
    expect(faultOf(text)).toMatchObject({ reason: "split-number", line: 1 });
    expect(valuesOf(text, { separator: "," })).toHaveLength(3);
  });
});

describe("bullets", () => {
  test.each(["- ", "* ", "• ", "1. ", "1) "])("%j is no part of a number", (bullet) => {
    expect(valuesOf(`Points:\n${bullet}150, 64\n${bullet}-200, 74`)[0]).toEqual([150, -200]);
  });

  test.each(["-5, 3\n-6, 4", "- 5\t3\n- 6\t4"])("%j has minus signs", (text) => {
    expect(valuesOf(text)[0]).toEqual([-5, -6]);
  });
});

describe("code", () => {
  test.each([
    ["x = range(3)\ny = [2, 4, 5]", 1],
    ["x <- 1:3\ny <- c(2, 4, 5)", 1],
    ["x = [1, 2, 3]\ny = [2 * i for i in x]", 2],
    ["x = np.linspace(0, 10, 5)\ny = 2 * x + 1", 1],
    ["x, y = np.arange(3), [2, 4, 5]", 1],
    ['df = pd.DataFrame({\n"x": np.arange(3),\n"y": [2, 4, 5]})', 2],
    ["y1 = [2, 4, 5]\ny2 = [3, 4, 9]\nx = np.arange(3)", 3],
  ])("that cannot be read is named: %j", (text, line) => {
    expect(faultOf(text)).toMatchObject({ reason: "unread-code", line });
  });

  test.each([
    ["rate = 0.01\ny = [2, 4, 5]\nplt.plot(y)", []],
    ["x = [1, 2, 3]\ny = [2, 4, 5]\nx *= 1000\ny = np.log(y)", [3, 4]],
    ["x = [1, 2, 3]\ny = [2, 4, 5]\nx.append(4)\ny[2] = 7\nlog.append(1)", [3, 4]],
    ["x <- c(1, 2, 3)\ny <- c(2, 4, 5)\ny[4] <- 9", [3]],
    ["data = np.array([[1, 2], [2, 4], [3, 5]])\nx = data[:, 0]", [2]],
  ])("that is passed over is listed: %j", (text, skipped) => {
    const table = read(text);
    expect([[...table.columns.at(-1).values], linesOf(table.skipped)]).toEqual([[2, 4, 5], skipped]);
  });

  test("in a cell does not hide the table", () => {
    expect(namesOf('x\tnote\ty\n1\t{"c": [10, 2]}\t5\n2\t{"c": [11, 3]}\t7')).toEqual(["x", "y"]);
  });
});

describe("a list on its side", () => {
  test.each([
    "x：1、2、3、4\ny：50、60、65、80。",
    "My data\nx: 1, 2, 3, 4,\ny: 50, 60, 65, 80",
    "x: 1 2 3 4\ny: 50 60 65 80\nFind the line of best fit.",
    "表1 伏安特性\nx\t1\t2\t3\t4\ny\t50\t60\t65\t80",
  ])("keeps its first point: %j", (text) => {
    expect([namesOf(text), ...valuesOf(text)]).toEqual([
      ["x", "y"],
      [1, 2, 3, 4],
      [50, 60, 65, 80],
    ]);
  });

  test("is refused if its lines differ in length", () => {
    expect(faultOf("x: 1, 2, 3, 4, 5\ny: 50, 60, 65, 80")).toMatchObject({ reason: "uneven-lists", line: 2 });
  });

  test.each([",", "\t", " "])("is not a short table with a header, divided by %j", (separator) => {
    expect(namesOf("name,a,b,c,d\nAnna,1,2,3,4\nBen,5,6,7,9".replaceAll(",", separator))).toEqual([
      ..."abcd",
    ]);
  });
});

describe("a cell stays under its name", () => {
  test.each([
    "Month\tSales\nJan\t1200\nFeb\t1500",
    "Month Sales\nJan 1200\nFeb 1500",
    "date,Sales\n1-Jan,1200\n2-Jan,1500",
    "Day\tMonth\tSales\n1\tJan\t1200\n2\tJan\t1500",
    "m (g)\tSales\n50\t1200 ± 10\n100\t1500±20",
  ])("in %j", (text) => {
    expect([namesOf(text).at(-1), valuesOf(text).at(-1)]).toEqual(["Sales", [1200, 1500]]);
  });
});

test("a German reader is asked about a pasted 12.345", () => {
  const pasted = "Jahr\tEinwohner\n2019\t12.345\n2020\t13.100";
  expect(faultOf(pasted, { language: "de-DE" })).toMatchObject({ code: "ambiguous-number", line: 2 });
  expect(valuesOf(pasted, { language: "en-GB" })[1]).toEqual([12.345, 13.1]);
});

test("seasons are their first years, and months stay months", () => {
  expect(valuesOf("season,goals\n2008-09,31\n2009-10,40\n2010-11,38")[0]).toEqual([2008, 2009, 2010]);
  expect(read("month,sales\n2008-09,31\n2008-10,40\n2008-11,38").columns[0].kind).toBe("date");
});

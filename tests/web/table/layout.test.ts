import { describe, expect, test } from "vitest";
import { day, faultOf, lines, namesOf, read, valuesOf } from "./helpers.ts";

const BODY = "1.5,20\n2,35\n4.25,-7\n";
const VALUES = [
  [1.5, 2, 4.25],
  [20, 35, -7],
];

describe("one table, written many ways", () => {
  test.each(
    Object.entries({
      plain: `x,y\n${BODY}`,
      "mixed line ends, and none at the end": "x,y\r\n1.5,20\r2,35\n4.25,-7",
      "a byte-order mark": `\ufeffx,y\n${BODY}`,
      tabs: "x\ty\n1.5\t20\n2\t35\n4.25\t-7",
      "tabs that align": "x\t\ty\n1.5\t20\n2\t\t35\n4.25\t-7",
      "semicolons and decimal commas": "x;y\n1,5;20\n2;35\n4,25;-7",
      spaces: "   x    y\n 1.5   20\n   2\t35 \n4.25   -7",
      "spaces and decimal commas": "x y\n1,5 20\n2 35\n4,25 -7",
      "quoted decimal commas": 'x,y\n"1,5",20\n2,35\n"4,25",-7',
      "padded quotes": '"x" , "y"\n"1.5" , "20"\n"2", "35"\n"4.25", "-7"',
      "full-width characters": "x，y\n１．５，２０\n2,35\n4.25，−7",
      Markdown: "Results:\n\n| x | y |\n|:--|--:|\n| 1.5 | 20 |\n| 2 | 35 |\n| 4.25 | -7 |",
      "a boxed table": "+---+---+\n| x | y |\n+---+---+\n| 1.5 | 20 |\n| 2 | 35 |\n| 4.25 | -7 |\n+---+---+",
      "a code fence": `\`\`\`csv\nx,y\n${BODY}\`\`\``,
      "a sep line": "sep=;\nx;y\n1.5;20\n2;35\n4.25;-7",
      titles: `Survey of 2024, part 2\n\nx,y\n${BODY}`,
      "padded titles": `Survey,\n2024,\n,\nx,y\n${BODY}`,
      details: `Source,Lab 3\nExported,2024-01-05\nRows,3\nVersion,2\nGain,1.5\n\nx,y\n${BODY}`,
      comments: `# 1,2\n# a "quote\nx,y\n1.5,20\n# 3,4\n2,35\n4.25,-7`,
      "a long preamble": `${lines(900, (i) => `# remark ${i}, which goes on for a good while, and on`)}x,y\n${BODY}`,
      "NumPy's header": "# x y\n1.5e+00 2.0e+01\n2.0e+00 3.5e+01\n4.25e+00 -7.0e+00",
      "a row of units": `x,y\nm2,(k$)\n${BODY}`,
      "a row of units that are dashes": `x,y\n-,-\n${BODY}`,
      "a row of groups": `House,\nx,y\n${BODY}`,
      "a repeated header": "x,y\n1.5,20\n2,35\n\nx,y\n4.25,-7",
      "empty rows and columns": ",,,,\n,x,,y,\n,1.5,,20,\n\n  \n,2,,35,\n,4.25,,-7,\n,,,,",
      "a column of text": 'who,x,y\n"Li, A",1.5,20\n"B ""2""\nC",2,35\n5" pipe,4.25,-7',
      "a remark beyond the last column": "x,y\n1.5,20,check this\n2,35\n4.25,-7",
      "R's row names": '"x" "y"\n"a" 1.5 20\n"b" 2 35\n"c" 4.25 -7',
      "aligned names with spaces":
        "city      x     y\nNew York  1.5   20\nRome      2     35\nLa Paz    4.25  -7",
      "a total": `who,x,y\na,1.5,20\nb,2,35\nc,4.25,-7\nTotal,7.75,48`,
      "a total and an average": `who,x,y\na,1.5,20\nb,2,35\nc,4.25,-7\n合计,7.75,48\nAverage,2.58,16`,
      footnotes: `x,y\n${BODY}\nSource: census, 2020\n* provisional`,
      "a table on its side": "x,1.5,2,4.25\ny,20,35,-7",
      "lines with labels": "x: 1.5 2 4.25\ny: 20 35 -7",
      "Python lists": "x = [1.5, 2, 4.25]\ny = [20, 35, -7]",
      "a NumPy script": `import numpy as np\n# data [1, 2]\nx = np.array([1.5, 2.,  # first two\n  4.25]).reshape(-1, 1)
y: np.ndarray = np.array([20, 35, -7], dtype=float)\nw = [0, 0]\nplt.figure(figsize=(8, 6))\nprint(x[0], x.shape)\nplt.axis([0, 6, 0, 20])`,
      "lists on one line": "x, y = [1.5, 2, 4.25], [20, 35, -7]",
      "a column vector": "x = np.array([[1.5], [2], [4.25]])\ny = np.array([20, 35, -7])",
      "a dictionary": `df = pd.DataFrame({"x": [1.5, 2, 4.25], 'y': [20, 35, -7]})`,
      "R vectors": "x <- c(1.5, 2, 4.25)\ny <- c(20, 35, -7)",
      "MATLAB vectors": "x = [1.5 2 4.25];\ny = [20; 35; -7];",
    }),
  )("%s", (_, text) => {
    expect(valuesOf(text)).toEqual(VALUES);
    expect(namesOf(text)).toEqual(["x", "y"]);
  });

  test.each(
    Object.entries({
      plain: BODY,
      "a title": `My data\n${BODY}`,
      "a title of two words": "My data\n1.5, 20.0000\n2, 35.0000\n4.25, -7.0000",
      "a comment of two words": "# Source: lab\n1.5 20\n2 35\n4.25 -7",
      "a title with spaces": "Height of my three plants\n1.5 20\n2 35\n4.25 -7",
      "decimal commas": "1,5;20\n2;35\n4,25;-7",
      lists: "[1.5, 2, 4.25]\n[20, 35, -7]",
      "printed arrays": "[1.5  2.\n 4.25]\n[20 35 -7]",
      "an array's repr": "array([1.5 , 2.  , 4.25])\narray([20, 35, -7])",
      "a printed matrix": "[[ 1.5  20.  ]\n [ 2.   35.  ]\n [ 4.25 -7.  ]]",
      "two rows in a list": "[[1.5, 2, 4.25], [20, 35, -7]]",
      "a list of tuples": "[(1.5, 20), (2, 35), (4.25, -7)]",
      "loose points": "(1.5, 20), (2, 35)\n(4.25, -7)",
      "a line of pairs": "1.5,20 2,35 4.25,-7",
      "NumPy scalars": "[np.float64(1.5), np.float64(2.0), np.float64(4.25)]\n[20, 35, -7]",
    }),
  )("without names: %s", (_, text) => {
    expect(valuesOf(text)).toEqual(VALUES);
    expect(namesOf(text)).toEqual(["", ""]);
  });
});

describe("names", () => {
  test.each([
    ["<img onerror=alert(1)>,=SUM(A1)\n1,2", ["<img onerror=alert(1)>", "=SUM(A1)"]],
    ["Country,2019,2020\nChad,1,2\nPeru,3,5", ["2019", "2020"]],
    ["x,2020\n1,2\n3,5", ["x", "2020"]],
    ["1st,2nd\n1,2\n3,5", ["1st", "2nd"]],
    ["#,a,b\n1,2,3\n2,5,6", ["#", "a", "b"]],
    ["# of rooms,price\n1,2\n3,5", ["# of rooms", "price"]],
    [",0,1\n0,5,6\n1,7,9", ["", "0", "1"]],
    ["   a  b\n0  5  6\n1  7  9\n\n[2 rows x 2 columns]", ["", "a", "b"]],
    ["area (m2) price ($)\n50 100\n60 130", ["area (m2)", "price ($)"]],
    ['"floor\narea",price\n1,2', ["floor area", "price"]],
    ["year,sales,\n,north,south\n2020,1,2", ["year", "north", "south"]],
    ["Mass test,Lab A\nm,g\n1,2", ["Mass test", "Lab A"]],
    ["X = [[1, 2], [3, 5], [4, 4]]\ny = [7, 8, 9]", ["X1", "X2", "y"]],
  ])("%j", (text, names) => expect(namesOf(text)).toEqual(names));

  test("columns of text are named apart, and empty ones not at all", () => {
    expect(read("who,x,none,at\nAl,1,,12 Elm St\nBo,2,,4 Oak Rd\nCy,3,,9 High St").textColumns).toEqual([
      "who",
      "at",
    ]);
  });
});

describe("rows", () => {
  test("a short row ends in gaps", () => {
    expect(valuesOf("a,b,c\n1\n2,3,4\n5,6\n7,8,9")).toEqual([
      [1, 2, 5, 7],
      [NaN, 3, 6, 8],
      [NaN, 4, NaN, 9],
    ]);
    expect(valuesOf("1,2\n3\n4,5")).toEqual([
      [1, 3, 4],
      [2, NaN, 5],
    ]);
  });

  test("flawed first rows stay rows, with or without a header", () => {
    const expected = [
      [NaN, 2, 3],
      [12, 4, 9],
    ];
    expect(valuesOf("x,y\nabout 5,12\n2,4\n3,9")).toEqual(expected);
    expect(valuesOf("about 5,12\n2,4\n3,9")).toEqual(expected);
    expect(valuesOf("who,age\nAl,about 30\nBo,2\nCy,3")).toEqual([expected[0]]);
    expect(valuesOf("NA,12\n2,4\n3,9")).toEqual(expected);
  });

  test("a row of words loses no data above it", () => {
    expect(valuesOf("who,age\nAl,30\nBo,secret\nCy,41\nDi,9")).toEqual([[30, NaN, 41, 9]]);
  });

  test("cells that become gaps are listed", () => {
    const { columns, unread } = read("who,x,y\na,1,NA\nb,?,2\nc,3,\nd,4,#DIV/0!\ne,<5,6");
    expect([...columns[0].values]).toEqual([1, NaN, 3, 4, NaN]);
    expect(unread).toEqual([
      { column: 0, row: 1, text: "?" },
      { column: 0, row: 4, text: "<5" },
      { column: 1, row: 0, text: "NA" },
      { column: 1, row: 3, text: "#DIV/0!" },
    ]);
  });

  test("a last row that is the sum of the others stays, and is listed", () => {
    const { columns, doubtful } = read("x,y\n1,2\n2,5\n3,6\n4,9\n10,22");
    expect([...columns[1].values]).toEqual([2, 5, 6, 9, 22]);
    expect(doubtful).toEqual([{ line: 6, text: "10,22" }]);
  });

  test("rows that only look like summaries stay", () => {
    expect(valuesOf("品名,x\n小计算器,9\n纸,5\n全国合计,20")).toEqual([[9, 5]]);
    expect(valuesOf("1,2\n2,4\n3,6")[0]).toEqual([1, 2, 3]);
    expect(valuesOf("grade,x\nGood,9\nAverage,5\nPoor,1\nAverage,6")).toEqual([[9, 5, 1, 6]]);
  });

  test("a column that starts late is found", () => {
    const [, late] = valuesOf(`x,y\n${lines(20_000, (i) => `${i},${i < 19_999 ? "" : 7}`)}`);
    expect([late.length, late[0], late[19_999]]).toEqual([20_000, NaN, 7]);
  });

  test("cells of many lines may straddle slices", () => {
    const text = `note,x\n${lines(3000, (i) => `"${'one, ""two""\r\n3,4\n'.repeat(5)}",${i}`)}`;
    expect(valuesOf(text)).toEqual([Array.from({ length: 3000 }, (_, i) => i)]);
    expect(faultOf(`${text}a,1,2`)).toMatchObject({ reason: "extra-cells", line: 33_002 });
  });

  test.each([
    ["5\n7.5\n9", [5, 7.5, 9]],
    ["price\n1,5\n2\n3,25", [1.5, 2, 3.25]],
    ["price\n1,250.5\n2,000", [1250.5, 2000]],
    ["price\n1 250\n980", [1250, 980]],
    ["Jan 5, 2024\nFeb 6, 2024", [day("2024-01-05"), day("2024-02-06")]],
    ["y = [1, None, 3]", [1, NaN, 3]],
  ])("one column: %j", (text, values) => expect(valuesOf(text)).toEqual([values]));

  test("a list in a title or a cell does not hide the table", () => {
    expect(valuesOf(`Range: [0, 100]\nx,y\n${BODY}`)).toEqual(VALUES);
    expect(
      valuesOf('x,y,tags\n1.5,20,"a=[1, 2, 3, 4]"\n2,35,"a=[5, 6, 7, 8]"\n4.25,-7,"a=[9, 1, 2, 3]"'),
    ).toEqual(VALUES);
  });

  test("a decimal comma that is chosen divides nothing", () => {
    expect(valuesOf("1,5\n2,5", { decimal: "," })).toEqual([[1.5, 2.5]]);
    expect(valuesOf("pairs\n1,5\n2,5", { decimal: "." })).toEqual([
      [1, 2],
      [5, 5],
    ]);
  });

  test("quotes do not hide the separator", () => {
    expect(read('"x";"y"\n"1";"2"').format.separator).toBe(";");
    expect(valuesOf('"x" "y"\n"1" 100 200\n"2" 300 400')).toEqual([
      [1, 2],
      [100, 300],
      [200, 400],
    ]);
    expect(valuesOf('who,x\nAl,1\n"Big" Bo,2')).toEqual([[1, 2]]);
  });

  test("numbers inside text do not make spaces the separator", () => {
    expect(valuesOf("address,rooms\nFlat 12 B,3\nFlat 40 A,25")).toEqual([[3, 25]]);
  });

  test("the separator can be chosen", () => {
    expect(valuesOf("1,5\n2,5", { separator: ";" })).toEqual([[1.5, 2.5]]);
  });
});

describe("refusals", () => {
  test.each([
    ["x,y\n1,2\n3,1,250\n4,5", "extra-cells", 3],
    ["x,y\n1,5,2,5\n3,5,4,5", "extra-cells", 2],
    ["who,x,y\nAl,1,2\nLi, Bo,3,4\nCy,5,6", "extra-cells", 3],
    ['x,y\n1,2\n"3,4\n5,6', "unclosed-quote", 3],
    ["x,y\n1,2\n3,4\n\nage,mass\n30,70", "second-table", 5],
    ["x = [1, 2, 3]\ny = [4, 5]", "uneven-lists", 2],
    ["x = [1, 2]\ny = np.array([4, 5]) * 1000", "computed-list", 2],
    ["x = np.log([1, 2])\ny = [4, 5]", "computed-list", 1],
    ["x = -np.array([1, 2])\ny = [4, 5]", "computed-list", 1],
    ["x = [1, 2][::-1]\ny = [4, 5]", "computed-list", 1],
  ])("%j", (text, reason, line) => expect(faultOf(text)).toMatchObject({ code: "bad-line", reason, line }));

  test.each(["", " \n", "x,y\n", "a,b\nc,d"])("no numbers in %j", (text) => {
    expect(faultOf(text)).toEqual({ code: "no-numbers" });
  });
});

test("a cell of a hundred thousand quotes leaves its neighbours and the line numbers alone", () => {
  const text = `x,note,y\n1,"${'""a"",'.repeat(50_000)}",2\n3,b,4\n`;
  expect(valuesOf(text)).toEqual([
    [1, 3],
    [2, 4],
  ]);
  expect(faultOf(`${text}5,c,6\n7,d,8,9`)).toMatchObject({ reason: "extra-cells", line: 5 });
});

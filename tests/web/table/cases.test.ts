import { expect, test } from "vitest";
import { faultOf, read } from "./helpers.ts";
import cases from "./reader-cases.json";

/** The cases that may be refused and are, with the cause that must be named. */
const REFUSED = {
  "x is made by a call": { reason: "unread-code", line: 1, text: "x = np.linspace(0, 10, 5)" },
  "thousands without quotes": { reason: "extra-cells", line: 2, text: "1,120,000" },
};

test.each(cases)("$name", ({ name, text, base64, language, columns, mayRefuse }) => {
  const source = text ?? Buffer.from(base64, "base64");
  if (mayRefuse && name in REFUSED) return expect(faultOf(source, { language })).toMatchObject(REFUSED[name]);
  const found = read(source, { language }).columns.map((column) => ({
    name: column.name,
    values: Array.from(column.values, (value) => (Number.isNaN(value) ? null : value)),
  }));
  expect(found).toMatchObject(columns);
});

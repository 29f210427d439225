import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, it } from "vitest";
import { SCENE_ATTRIBUTES } from "../../web/element/attribute-loader.ts";
import { LESSON_IDS } from "../../web/lessons/index.ts";

const pages = [
  "README.md",
  "README.zh.md",
  ...readdirSync("docs")
    .filter((name) => name.endsWith(".md"))
    .map((name) => `docs/${name}`),
];
const read = (page) => readFileSync(page, "utf8");
const numbersIn = (text) => (text.match(/-?\d+(\.\d+)?(e[-+]?\d+)?/g) ?? []).map(Number);

/** The first figure claimed that is not printed, in its turn and with its sign. */
function firstUnprinted(claimed, printed) {
  let place = 0;
  return claimed.find((figure) => {
    place =
      printed.findIndex((value, at) => at >= place && Math.abs(value - figure) <= 1e-3 * Math.abs(figure)) +
      1;
    return place === 0;
  });
}

it("the check of an example minds sign and order", () => {
  const printed = numbersIn("[ -0.6666, 2.5 ] 1e-8");
  const claims = ["-0.6667 2.5 1e-8", "0.6667 2.5", "2.5 -0.6667"];
  expect(claims.map((claim) => firstUnprinted(numbersIn(claim), printed))).toEqual([
    undefined,
    0.6667,
    -0.6667,
  ]);
});

describe.each(pages)("%s", (page) => {
  const examples = [...read(page).matchAll(/```js\n([\s\S]*?)```/g)].map(([, code]) => code);

  // They import the built package by its name, as a user's program would.
  it.each(examples.map((code, index) => [index + 1, code]))(
    "example %i runs, and prints the figures that it says",
    (_, code) => {
      const printed = numbersIn(
        execFileSync(process.execPath, ["--input-type=module", "-e", code], { encoding: "utf8" }),
      );
      const claimed = [...code.matchAll(/console\.log.*\/\/(.*)/g)].flatMap(([, comment]) =>
        numbersIn(comment),
      );
      expect(printed).not.toEqual([]);
      expect(firstUnprinted(claimed, printed)).toBeUndefined();
    },
  );

  it("links only to files that exist", () => {
    const targets = [...read(page).matchAll(/\]\((?!https?:|#)([^)#]+)/g)].map(([, target]) =>
      join(dirname(page), target),
    );
    expect(targets.filter((target) => !existsSync(target))).toEqual([]);
  });
});

it.each([
  ["docs/embedding.md", SCENE_ATTRIBUTES],
  ["docs/page.md", LESSON_IDS],
])("%s lists every name", (page, names) => {
  expect(names.filter((name) => !read(page).includes(`\`${name}\``))).toEqual([]);
});

import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { incompatibilities } from "../../web/tools/compatibility.ts";

it("the compatibility lint names what an old browser lacks, and nothing else", () => {
  const folder = mkdtempSync(join(tmpdir(), "downhill-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const lines = [
    "AbortSignal.any([]);",
    "[1].toSorted();",
    "new Float64Array(1).with(0, 1);",
    "requestIdleCallback(() => {});",
    "[1].findLast(Boolean);",
    "({ with(): void {} }).with();",
  ];
  writeFileSync(join(folder, "sample.ts"), lines.join("\n"));
  expect(incompatibilities([join(folder, "sample.ts")]).map((line) => line.split(".ts:")[1])).toEqual([
    expect.stringMatching(/^1: any is not in chrome 109, firefox 115/),
    "2: toSorted is not in chrome 109",
    "3: with is not in chrome 109",
    expect.stringMatching(/^4: requestIdleCallback is not in safari/),
  ]);
});

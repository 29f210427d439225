import { execFileSync } from "node:child_process";
import { expect, it } from "vitest";

/** Runs the built module with 64 MB each for JavaScript and WebAssembly. Returns the refusal's code, and a later slope. */
function underCap(call: string): unknown {
  const script = `import { load, readTable } from "downhill";
    const solver = await load();
    const zeros = (rows) => new Float64Array(rows);
    const repeated = (line, count) => Buffer.alloc(line.length * count, line);
    const code = await (async () => ${call})().then(() => "accepted", (error) => error.code);
    const { columns: [x, y] } = await readTable("1,3\\n2,5\\n4,9");
    console.log(JSON.stringify([code, solver.fit({ x: x.values, y: y.values }).theta]));`;
  const flags = ["--max-old-space-size=64", "--wasm-max-mem-pages=1024", "--input-type=module"];
  return JSON.parse(execFileSync(process.execPath, [...flags, "--eval", script], { encoding: "utf8" }));
}

it.each([
  ["solver.fit({ x: zeros(1e8), y: zeros(1e8) })", "too-large"],
  ["solver.fit({ x: Array(11).fill(zeros(2e6)), y: zeros(2e6) })", "too-large"],
  ["solver.fit({ x: Array(1e6).fill([1]), y: [1] })", "too-large"],
  ["solver.fit({ x: [1], y: [1] }).predict({ length: 1e9 })", "too-large"],
  ["solver.fit({ x: zeros(2e6), y: zeros(2e6), degree: 1e9 })", "bad-option"],
  ["readTable(new Uint8Array(2 ** 28 + 1))", "too-large"],
  [String.raw`readTable(repeated("1,2\n", 3e6))`, "too-large"],
  [String.raw`readTable(repeated("1,".repeat(19) + "1\n", 1.1e6))`, "too-large"],
  [String.raw`readTable(repeated("1,".repeat(20_000) + "1\n", 100))`, "too-large"],
  ['readTable(repeated("1", 2e8))', "too-large"],
  // Within the limits, but not within this memory.
  ["solver.fit({ x: Array(10).fill(zeros(2e6)), y: zeros(2e6) })", "out-of-memory"],
  ['solver.descend({ x: Array(2).fill(zeros(2e6)), y: zeros(2e6), loss: "huber" })', "out-of-memory"],
  ["solver.fit({ x: Array(10).fill([1]), y: [1] }).predict(Array(10).fill(zeros(2e6)))", "out-of-memory"],
  ['solver.fit({ x: zeros(1e6), y: zeros(1e6), loss: "huber" })', "accepted"],
])("under a memory cap, %s is %s, and the module works afterwards", { timeout: 60_000 }, (call, code) => {
  expect(underCap(call)).toEqual([code, [1, 2]]);
});

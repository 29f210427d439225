import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { configureNative, configureWasm, NATIVE_BUILD, WASM_BUILD } from "./configure.ts";
import { run } from "./shell.ts";
import { pinnedToolchain } from "./toolchain.ts";

const toolchain = pinnedToolchain();
const { env } = toolchain;

const sources = ["cpp", "tests/cpp"]
  .flatMap((folder) =>
    readdirSync(folder, { recursive: true, encoding: "utf8" }).map((name) => join(folder, name)),
  )
  .filter((path) => /\.(cpp|hpp|h)$/.test(path));
run("clang-format", ["--dry-run", "--Werror", ...sources], env);

const tidy = ["-quiet", "-warnings-as-errors=*"];
configureNative(toolchain);
run("run-clang-tidy", [...tidy, "-p", NATIVE_BUILD], env);

// The bindings compile only for WASM, and clang-tidy must be told what em++ adds by itself.
configureWasm(toolchain);
const wasmFlags = execFileSync("em++", ["--cflags"], { env, encoding: "utf8" }).trim().split(/\s+/);
const extraArgs = wasmFlags.map((flag) => `-extra-arg=${flag}`);
run("run-clang-tidy", [...tidy, "-p", WASM_BUILD, ...extraArgs, "cpp/bindings/"], env);

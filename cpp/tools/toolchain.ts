/** The pinned C++ tools. They are made once, in the user's cache folder, and shared by every clone. */
import { createHash } from "node:crypto";
import { existsSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";
import which from "which";
import { run, stop } from "./shell.ts";

const PACKAGES = {
  cmake: ["cmake=4", "ninja=1", "eigen=5.0.1", "catch2=3.16"],
  clang: ["emscripten=4.0.9", "clang-tools=21"],
  // That Emscripten brings Binaryen 117, which cannot link at -O3, and the two cannot share a prefix.
  binaryen: ["binaryen=121"],
};

export interface Toolchain {
  /** For the tools alone: its PATH may hold a newer Node than the project's. */
  env: NodeJS.ProcessEnv;
  /** Arguments that let CMake find the libraries. */
  cmakeArgs: string[];
}

const find = (program: string): string | null => which.sync(program, { nothrow: true });
const installer = find("micromamba") ?? find("mamba") ?? find("conda");

function prefix(name: keyof typeof PACKAGES): string {
  const packages = PACKAGES[name];
  const pins = createHash("sha256").update(packages.join()).digest("hex").slice(0, 8);
  const folder = join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "downhill", `${name}-${pins}`);
  const finished = join(folder, ".finished");
  if (existsSync(finished)) return folder;

  if (!installer)
    stop("Downhill makes its C++ toolchain with micromamba, mamba or conda: install one, then try again.");
  console.error(`Installing ${packages.join(", ")} into ${folder}. This happens once.`);
  rmSync(folder, { recursive: true, force: true });
  run(installer, [
    "create",
    "--yes",
    "--prefix",
    folder,
    "--override-channels",
    "-c",
    "conda-forge",
    ...packages,
  ]);
  writeFileSync(finished, "");
  return folder;
}

function withCmake(...compilers: string[]): Toolchain {
  const cmake = prefix("cmake");
  const bins = [...compilers, cmake].map((folder) => join(folder, "bin"));
  return {
    env: { ...process.env, PATH: [...bins, process.env.PATH].join(delimiter) },
    cmakeArgs: [
      "-GNinja",
      `-DEigen3_DIR=${join(cmake, "share/eigen3/cmake")}`,
      `-DCatch2_DIR=${join(cmake, "lib/cmake/Catch2")}`,
    ],
  };
}

/** Clang with its formatter and linter, and Emscripten. */
export function pinnedToolchain(): Toolchain {
  const { env, cmakeArgs } = withCmake(prefix("clang"));
  return { env: { ...env, EM_BINARYEN_ROOT: prefix("binaryen") }, cmakeArgs };
}

/** The user's own Emscripten where there is one. */
export function wasmToolchain(): Toolchain {
  if (!find("emcmake")) return pinnedToolchain();
  if (installer) return withCmake();
  if (!find("cmake")) stop("Found your Emscripten, but no CMake: install CMake and Eigen, or micromamba.");
  return { env: process.env, cmakeArgs: ["-DCMAKE_FIND_ROOT_PATH_MODE_PACKAGE=BOTH"] };
}

import { configureNative, NATIVE_BUILD } from "./configure.ts";
import { run } from "./shell.ts";
import { pinnedToolchain } from "./toolchain.ts";

const toolchain = pinnedToolchain();
configureNative(toolchain);
run("cmake", ["--build", NATIVE_BUILD], toolchain.env);
run(
  "ctest",
  ["--test-dir", NATIVE_BUILD, "--output-on-failure", "--no-tests=error", "--parallel"],
  toolchain.env,
);

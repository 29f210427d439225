import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

/** What the compiler builds into the WASM module, which has no npm package to take a notice from. */
const COMPILED_IN = `The WebAssembly module and its loader contain:
Eigen: Mozilla Public License 2.0 (https://mozilla.org/MPL/2.0/). Its source is at https://gitlab.com/libeigen/eigen
Emscripten's runtime: MIT licence, as above. Copyright (c) 2010-2014 Emscripten authors.
musl libc: MIT licence, as above. Copyright (c) 2005-2020 Rich Felker, et al.
libc++ and compiler-rt: Apache License 2.0 with LLVM Exceptions (https://llvm.org/LICENSE.txt).`;

/** Downhill's licence, and that of each package that any of these bundled files came from. */
export function notices(inputs: string[]): string {
  const folders = new Set(inputs.flatMap((path) => path.match(/^.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []));
  const packages = [...folders].sort().map((folder) => {
    const { name, version } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
    const licence = readdirSync(folder).find((file) => /^licen[sc]e/i.test(file));
    if (!licence) throw new Error(`${name} has no licence file to ship.`);
    return `${name} ${version}\n\n${readFileSync(join(folder, licence), "utf8").trim()}`;
  });
  const all = [`Downhill\n\n${readFileSync("LICENSE", "utf8").trim()}`, COMPILED_IN, ...packages].join(
    "\n\n----\n\n",
  );
  return `${all.replaceAll("©", "(c)").replace(/[“”]/g, '"')}\n`;
}

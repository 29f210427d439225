import { readFileSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { configureWasm, WASM_BUILD } from "./configure.ts";
import { run } from "./shell.ts";
import { wasmToolchain } from "./toolchain.ts";

const toolchain = wasmToolchain();
configureWasm(toolchain);
run("cmake", ["--build", WASM_BUILD, "--parallel"], toolchain.env);

// The module travels inside the scripts. Base64 compresses badly, so it is compressed first.
const packed = gzipSync(readFileSync(`${WASM_BUILD}/core.wasm`), { level: 9 }).toString("base64");
writeFileSync(`${WASM_BUILD}/packed.js`, `export default "${packed}";\n`);
writeFileSync(`${WASM_BUILD}/packed.d.ts`, "declare const packed: string;\nexport default packed;\n");

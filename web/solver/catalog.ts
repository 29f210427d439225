/** The solver's own account of its words, defaults and methods. The build writes it from the C++. */
export * from "../../build/wasm/catalog.ts";

/** The package's main entry: the solver and the table reader, with no DOM. */
export * from "./solver/index.ts";
export * from "./table/index.ts";

/**
 * Refuses any built-in that a supported browser lacks, by MDN's data. It goes by types, so it tells
 * `array.with` from any other `with`. Biome's `useBaseline` does the same for the stylesheets.
 */
import { createRequire } from "node:module";
import type { CompatData, Identifier } from "@mdn/browser-compat-data/types";
import ts from "typescript";
import { stop } from "../../cpp/tools/shell.ts";

const OLDEST = { chrome: 109, firefox: 115, safari: 16.4, safari_ios: 16.4 } as const;

const { api, javascript }: CompatData = createRequire(import.meta.url)("@mdn/browser-compat-data");

/** MDN's entries for a member of a standard type, or for a global where `owner` is empty. */
function entriesFor(owner: string, member: string): (Identifier | undefined)[] {
  if (!owner) return [api[member], api.Window[member], javascript.builtins[member]];
  const name = owner
    .replace(/^Readonly|Constructor$/, "")
    .replace(/^(Float|Big|U?[iI]nt).*Array$/, "TypedArray");
  const types = [api[name], javascript.builtins[name], javascript.builtins.Intl[name]];
  return types.flatMap((type) => [type?.[member], type?.[`${member}_static`]]);
}

function lacking({ __compat }: Identifier): string[] {
  return Object.entries(OLDEST).flatMap(([browser, oldest]) => {
    const statements = [__compat?.support[browser as keyof typeof OLDEST] ?? []].flat();
    const has = statements.some(
      ({ version_added, flags, prefix, alternative_name }) =>
        !(flags || prefix || alternative_name) &&
        Number.parseFloat(String(version_added).replace("≤", "")) <= oldest,
    );
    return has ? [] : `${browser} ${oldest}`;
  });
}

/** Each use of a built-in in these files that a supported browser lacks. */
export function incompatibilities(files: string[]): string[] {
  const { config } = ts.readConfigFile("tsconfig.json", ts.sys.readFile);
  const program = ts.createProgram(files, ts.parseJsonConfigFileContent(config, ts.sys, ".").options);
  const checker = program.getTypeChecker();
  const found = new Set<string>();

  const check = (node: ts.Identifier): void => {
    for (const declaration of checker.getSymbolAtLocation(node)?.declarations ?? []) {
      if (!program.isSourceFileDefaultLibrary(declaration.getSourceFile())) continue;
      const holder = ts.findAncestor(
        declaration.parent,
        (each) => ts.isInterfaceDeclaration(each) || ts.isVariableDeclaration(each),
      );
      const owner = holder ? (holder as ts.InterfaceDeclaration).name.getText() : "";
      const browsers = entriesFor(owner, node.text).flatMap((entry) => (entry ? lacking(entry) : []));
      const file = node.getSourceFile();
      const { line } = file.getLineAndCharacterOfPosition(node.getStart());
      if (browsers.length)
        found.add(`${file.fileName}:${line + 1}: ${node.text} is not in ${browsers.join(", ")}`);
    }
  };
  const visit = (node: ts.Node): void => {
    if (ts.isIdentifier(node)) check(node);
    else if (!ts.isTypeNode(node)) ts.forEachChild(node, visit);
  };
  for (const file of program.getSourceFiles()) {
    if (!file.isDeclarationFile) visit(file);
  }
  return [...found];
}

if (import.meta.filename === process.argv[1]) {
  const found = incompatibilities([
    "web/index.ts",
    "web/page/main.ts",
    "web/element/too-old.ts",
    "web/modules.d.ts",
  ]);
  if (found.length) stop(found.join("\n"));
}

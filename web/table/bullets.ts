/** A dash, a star, a dot or an item's number. Cells between tabs or semicolons come from a spreadsheet, and have none. */
const BULLET = /^ *(?:[-*\u2022]|\d+\)|\d+\.(?=.*, )) +(?=[^ ,|])(?!.*[\t;])/;

/** Takes the bullets off a list of points, as in "- 150, 6450", where they would pass for minus signs. */
export function withoutBullets(pieces: string[]): string[] {
  const lines = pieces[0]?.split("\n").filter((line) => /\d/.test(line)) ?? [];
  const items = lines.slice(lines.findIndex((line) => BULLET.test(line) || /^\W*\d/.test(line)));
  if (items.length < 2 || !items.every((line) => BULLET.test(line))) return pieces;
  return pieces.map((piece) => piece.replace(new RegExp(BULLET, "gm"), ""));
}

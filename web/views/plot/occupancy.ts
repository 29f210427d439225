import type { Box } from "./pen.ts";

/** About a third of a label's height: fine enough to place one, and coarse enough to check quickly. */
const CELL_PIXELS = 5;
/** More cells than any screen has across. */
const ROW = 4096;

/** The parts of a chart that labels should keep off, as cells of a coarse grid. */
export class Occupancy {
  readonly #cells = new Set<number>();
  readonly #beneath: Occupancy | undefined;

  /** `beneath` is what a lower layer has taken. */
  constructor(beneath?: Occupancy) {
    this.#beneath = beneath;
  }

  take(box: Box): void {
    for (const cell of cellsOf(box)) this.#cells.add(cell);
  }

  isFree(box: Box): boolean {
    for (const cell of cellsOf(box)) if (this.#cells.has(cell)) return false;
    return this.#beneath?.isFree(box) ?? true;
  }
}

function cellsOf({ left, top, right, bottom }: Box): number[] {
  const cells: number[] = [];
  for (let row = Math.floor(top / CELL_PIXELS); row <= bottom / CELL_PIXELS; row++) {
    for (let column = Math.floor(left / CELL_PIXELS); column <= right / CELL_PIXELS; column++)
      cells.push(row * ROW + column);
  }
  return cells;
}

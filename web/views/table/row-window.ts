import { clamp } from "../plot/interval.ts";

/** As in the stylesheet. */
export const ROW_PIXELS = 28;
/** Browsers cannot lay out much more than this, so longer tables scroll faster than their bar moves. */
const MAX_HEIGHT = 6_000_000;

/** Which rows of a long table are in view, given a scroll position and the height that is left for rows. */
export class RowWindow {
  /** Of the spacer that gives the scroll bar its length. */
  readonly height: number;
  /** Pixels of table that pass for each pixel scrolled. */
  readonly gearing: number;
  readonly #viewHeight: number;

  constructor(rows: number, viewHeight: number) {
    const full = rows * ROW_PIXELS;
    this.#viewHeight = viewHeight;
    this.height = Math.min(full, MAX_HEIGHT);
    this.gearing = full > MAX_HEIGHT ? (full - viewHeight) / (MAX_HEIGHT - viewHeight) : 1;
  }

  /** The first row to render, which is one above the view for Tab to move on to, and where it goes. */
  at(scrollTop: number): { from: number; top: number } {
    const scrolled = clamp(scrollTop, [0, Math.max(0, this.height - this.#viewHeight)]);
    const offset = scrolled * this.gearing;
    const from = Math.max(0, Math.floor(offset / ROW_PIXELS) - 1);
    return { from, top: scrolled - offset + from * ROW_PIXELS };
  }

  /** The nearest scroll position at which the whole of a row is in view. */
  revealing(row: number, scrollTop: number): number {
    const [top, bottom] = [row * ROW_PIXELS, (row + 1) * ROW_PIXELS - this.#viewHeight];
    return clamp(scrollTop * this.gearing, [bottom, top]) / this.gearing;
  }
}

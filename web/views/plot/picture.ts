/** What a view asks to have drawn. */
import type { Axis } from "./axis.ts";
import type { Dataset } from "./datasets.ts";
import type { Label } from "./labels.ts";
import type { Point, Viewport } from "./viewport.ts";

export type Parts = Dataset | Label | false | null | undefined | readonly Parts[];

export interface Picture {
  readonly x: Axis;
  readonly y: Axis;
  /**
   * Called once the axes are laid out. What it returns is called for every frame, and lists the parts from the
   * bottom up, a dataset first. A part that is the same object as in the last frame is not worked out again.
   */
  compose(viewport: Viewport): () => Parts;
}

/** What the tooltip says about a place. */
export interface Tip {
  readonly at: Point;
  readonly title: string;
  readonly lines: readonly string[];
}

/** A canvas's size, and the type that its box has inherited. */
export interface Size {
  readonly width: number;
  readonly height: number;
  /** Device pixels per CSS pixel, after any transform of the page. */
  readonly pixelRatio: number;
  readonly font: { readonly family: string; readonly size: number };
}

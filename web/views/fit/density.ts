/** Many points as one image, in which a cell is darker the more points fall in it. */
import type { Job } from "../../solver/job.ts";
import { type Dataset, painted } from "../plot/datasets.ts";
import { type Area, span } from "../plot/interval.ts";
import type { Size } from "../plot/picture.ts";
import type { Viewport } from "../plot/viewport.ts";

/** More dots than this would take over a frame to paint, so they are drawn as a density. */
export const MAX_DOTS = 2000;
/** The size of the smallest dots, so that a lone point looks the same either way. */
const CELL_PIXELS = 3;
/** Keeps a slice to a small part of a frame. */
const ROWS_PER_SLICE = 100_000;
/** A lone outlier must still be seen. */
const FAINTEST = 0.45;

export interface Density {
  readonly area: Area;
  readonly image: HTMLCanvasElement;
}

export function* density(
  x: Float64Array,
  y: Float64Array,
  area: Area,
  size: Size,
  colour: string,
): Job<Density> {
  const [width, height] = [Math.ceil(size.width / CELL_PIXELS), Math.ceil(size.height / CELL_PIXELS)];
  const counts = new Uint32Array(width * height);
  for (let from = 0; from < y.length; from += ROWS_PER_SLICE) {
    const to = from + ROWS_PER_SLICE;
    count(x.subarray(from, to), y.subarray(from, to), area, width, counts);
    if (to < y.length) yield to / y.length;
  }
  return { area, image: shade(counts, width, height, colour) };
}

function count(x: Float64Array, y: Float64Array, area: Area, width: number, counts: Uint32Array): void {
  const height = counts.length / width;
  const [left, top] = [area.x[0], area.y[1]];
  const [across, down] = [width / span(area.x), height / span(area.y)];
  for (let row = 0; row < y.length; row++) {
    const column = (x[row] - left) * across;
    const line = (top - y[row]) * down;
    if (column >= 0 && column < width && line >= 0 && line < height)
      counts[(line | 0) * width + (column | 0)]++;
  }
}

function shade(counts: Uint32Array, width: number, height: number, colour: string): HTMLCanvasElement {
  let most = 2;
  for (let cell = 0; cell < counts.length; cell++) most = Math.max(most, counts[cell]);
  const pixels = new ImageData(width, height);
  const gain = (1 - FAINTEST) / Math.log(most);
  for (let cell = 0; cell < counts.length; cell++) {
    if (counts[cell]) pixels.data[4 * cell + 3] = 255 * (FAINTEST + gain * Math.log(counts[cell]));
  }
  const image = Object.assign(document.createElement("canvas"), { width, height });
  const context = image.getContext("2d") as CanvasRenderingContext2D;
  context.putImageData(pixels, 0, 0);
  context.globalCompositeOperation = "source-in";
  context.fillStyle = colour;
  context.fillRect(0, 0, width, height);
  return image;
}

/** An image made for an earlier area is stretched into place until the new one is ready. */
export function densityImage(viewport: Viewport, { area, image }: Density): Dataset {
  const [left, top] = viewport.pixel([area.x[0], area.y[1]]);
  const [right, bottom] = viewport.pixel([area.x[1], area.y[0]]);
  return painted("density", (context) => {
    context.imageSmoothingEnabled = false;
    context.drawImage(image, left, top, right - left, bottom - top);
  });
}

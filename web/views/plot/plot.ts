import { Chart, type ChartOptions, LinearScale, type Scale } from "chart.js";
import { shorten } from "../notation.ts";
import type { Palette } from "../palette.ts";
import type { Axis } from "./axis.ts";
import type { Area } from "./interval.ts";
import { Occupancy } from "./occupancy.ts";
import { FONT_FAMILY, Pen } from "./pen.ts";

Chart.register(LinearScale);

export type Paint = (pen: Pen) => void;

export interface Axes {
  readonly x: Axis;
  readonly y: Axis;
}

/** A chart, split by how often each part changes. */
export interface Picture {
  /** Null for a picture with no axes, whose pen has the whole canvas. */
  readonly axes: Axes | null;
  /** Drawn when the scene changes. */
  readonly still: Paint;
  /** All that `still` depends on, where it is worth not drawing it again. */
  readonly stillKey?: readonly unknown[];
  /** Drawn on every frame of playback. */
  readonly moving: Paint;
}

const PIXELS_PER_LETTER = 6.5;
const PIXELS_PER_TICK = { x: 85, y: 50 };

/** Three canvases, one above the other: Chart.js's with the axes, the still marks, and the moving ones. */
export class Plot {
  readonly #canvases: HTMLCanvasElement[];
  #chart: Chart<"scatter"> | null = null;
  #size = { width: 0, height: 0 };
  #layout = "";
  #drawn: { picture: Picture; palette: Palette; taken: Occupancy } | null = null;

  constructor(holder: HTMLElement) {
    this.#canvases = [0, 1, 2].map(() => holder.appendChild(document.createElement("canvas")));
  }

  /** A pen on the top layer, which also turns pointer positions into values. Null while nothing is drawn. */
  get pen(): Pen | null {
    return this.#penOn(this.#canvases[2], new Occupancy(this.#drawn?.taken));
  }

  resize(width: number, height: number): void {
    this.#size = { width, height };
    this.#drawn = null;
    this.#dropChart();
    for (const canvas of this.#canvases.slice(1)) {
      canvas.width = Math.round(width * devicePixelRatio);
      canvas.height = Math.round(height * devicePixelRatio);
      Object.assign(canvas.style, { width: `${width}px`, height: `${height}px` });
      const context = canvas.getContext("2d") as CanvasRenderingContext2D;
      context.scale(devicePixelRatio, devicePixelRatio);
      // Once, here: setting a canvas's font makes the browser lay out the page.
      context.font = `600 12px ${FONT_FAMILY}`;
    }
  }

  draw(picture: Picture | null, palette: Palette): void {
    const last = this.#drawn;
    const key = picture?.stillKey;
    const unchanged =
      last?.palette === palette && key?.every((part, index) => part === last.picture.stillKey?.[index]);
    const taken = unchanged ? last.taken : new Occupancy();
    this.#drawn = picture && { picture, palette, taken };
    if (!unchanged) {
      if (picture?.axes) this.#layOut(picture.axes, palette);
      else this.#dropChart();
      this.#clear(this.#canvases[1]);
      if (picture) this.#penOn(this.#canvases[1], taken)?.clipped(picture.still);
    }
    this.drawMoving();
  }

  drawMoving(): void {
    this.#clear(this.#canvases[2]);
    if (this.#drawn) this.pen?.clipped(this.#drawn.picture.moving);
  }

  /** All the layers as one image, on the theme's background. */
  toPng(): Promise<Blob | null> {
    const image = this.#canvases[2].cloneNode() as HTMLCanvasElement;
    const context = image.getContext("2d") as CanvasRenderingContext2D;
    context.fillStyle = this.#drawn?.palette.surface ?? "white";
    context.fillRect(0, 0, image.width, image.height);
    for (const canvas of this.#canvases) context.drawImage(canvas, 0, 0, image.width, image.height);
    return new Promise((resolve) => image.toBlob(resolve));
  }

  destroy(): void {
    this.#dropChart();
    for (const canvas of this.#canvases) canvas.remove();
  }

  #dropChart(): void {
    this.#chart?.destroy();
    this.#chart = null;
  }

  /** Laying out is Chart.js's costly part, so it is skipped while the axes hold still. */
  #layOut(axes: Axes, palette: Palette): void {
    const layout = JSON.stringify([axes, palette]);
    if (this.#chart && layout === this.#layout) return;
    this.#layout = layout;

    const { width, height } = this.#size;
    const x = scaleOptions(axes.x, width, PIXELS_PER_TICK.x, palette);
    const y = scaleOptions(axes.y, height, PIXELS_PER_TICK.y, palette);
    const options = { ...FIXED_OPTIONS, scales: { x, y } };
    if (this.#chart) {
      this.#chart.options = options;
      this.#chart.update("none");
      return;
    }
    // A chart that is not responsive takes its size from its canvas.
    const canvas = Object.assign(this.#canvases[0], this.#size);
    Object.assign(canvas.style, { width: `${width}px`, height: `${height}px` });
    this.#chart = new Chart(canvas, { type: "scatter", data: { datasets: [] }, options });
  }

  #penOn(canvas: HTMLCanvasElement, taken: Occupancy): Pen | null {
    if (!this.#drawn) return null;
    const { picture, palette } = this.#drawn;
    const { width, height } = this.#size;
    const box = this.#chart?.chartArea ?? { left: 0, top: 0, right: width, bottom: height };
    const area: Area = { x: picture.axes?.x.range ?? [0, width], y: picture.axes?.y.range ?? [0, height] };
    return new Pen(canvas.getContext("2d") as CanvasRenderingContext2D, box, area, palette, taken);
  }

  #clear(canvas: HTMLCanvasElement): void {
    canvas.getContext("2d")?.clearRect(0, 0, this.#size.width + 1, this.#size.height + 1);
  }
}

/** The view sizes the chart and takes the pointer: Chart.js can do neither well inside a shadow root. */
const FIXED_OPTIONS = {
  responsive: false,
  maintainAspectRatio: false,
  animation: false,
  events: [],
  layout: { padding: { top: 4, right: 8 } },
} satisfies ChartOptions<"scatter">;

function scaleOptions(
  axis: Axis,
  length: number,
  pixelsPerTick: number,
  palette: Palette,
): NonNullable<ChartOptions<"scatter">["scales"]>[string] {
  const [min, max] = axis.range;
  const ticks = axis
    .ticks(Math.max(2, length / pixelsPerTick))
    .filter(({ value }) => value >= min && value <= max);
  const labels = new Map(ticks.map(({ value, label }) => [value, label]));
  const font = { family: FONT_FAMILY, size: 11 };
  return {
    type: "linear",
    min,
    max,
    afterBuildTicks(scale: Scale): void {
      scale.ticks = ticks.map(({ value }) => ({ value }));
    },
    ticks: {
      callback: (value) => labels.get(Number(value)),
      color: palette.muted,
      font,
      maxRotation: 0,
      padding: 2,
    },
    title: {
      display: true,
      text: shorten(axis.title, (length - 30) / PIXELS_PER_LETTER),
      color: palette.muted,
      font: { ...font, size: 12 },
      padding: 1,
    },
    grid: { color: palette.grid, tickLength: 4 },
    border: { color: palette.grid },
  };
}

import { Chart, type ChartOptions, LinearScale, type Scale, ScatterController } from "chart.js";
import type { Palette } from "../palette.ts";
import type { Axis } from "./axis.ts";
import { type Box, FONT_FAMILY, Pen } from "./pen.ts";

Chart.register(LinearScale, ScatterController);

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
  /** Drawn on every frame of playback. */
  readonly moving: Paint;
}

const PIXELS_PER_TICK = { x: 85, y: 50 };

/** Three canvases, one above the other: Chart.js's with the axes, the still marks, and the moving ones. */
export class Plot {
  readonly #chart: Chart<"scatter">;
  readonly #canvases: HTMLCanvasElement[];
  #size = { width: 0, height: 0, ratio: 1 };
  #layout = "";
  #taken: Box[] = [];
  #picture: Picture | null = null;
  #palette: Palette | null = null;

  constructor(holder: HTMLElement) {
    this.#canvases = [0, 1, 2].map(() => holder.appendChild(document.createElement("canvas")));
    this.#chart = new Chart(this.#canvases[0], {
      type: "scatter",
      data: { datasets: [] },
      options: { ...FIXED_OPTIONS, scales: { x: { display: false }, y: { display: false } } },
    });
  }

  get size(): { width: number; height: number } {
    return this.#size;
  }

  /** For turning pointer positions into values. Null while nothing is drawn. */
  get pen(): Pen | null {
    return this.#penOn(this.#canvases[2]);
  }

  resize(width: number, height: number): void {
    const ratio = devicePixelRatio;
    this.#size = { width, height, ratio };
    for (const canvas of this.#canvases.slice(1)) {
      canvas.width = Math.round(width * ratio);
      canvas.height = Math.round(height * ratio);
      Object.assign(canvas.style, { width: `${width}px`, height: `${height}px` });
      canvas.getContext("2d")?.scale(ratio, ratio);
    }
  }

  draw(picture: Picture | null, palette: Palette): void {
    this.#picture = picture;
    this.#palette = palette;
    this.#layOut(picture?.axes ?? null, palette);
    this.#taken = [];
    this.#taken = this.#repaint(this.#canvases[1], picture?.still);
    this.drawMoving();
  }

  drawMoving(): void {
    this.#repaint(this.#canvases[2], this.#picture?.moving);
  }

  /** All the layers as one image, on the theme's background. */
  toPng(): Promise<Blob | null> {
    const image = this.#canvases[2].cloneNode() as HTMLCanvasElement;
    const context = image.getContext("2d") as CanvasRenderingContext2D;
    context.fillStyle = this.#palette?.surface ?? "white";
    context.fillRect(0, 0, image.width, image.height);
    for (const canvas of this.#canvases) context.drawImage(canvas, 0, 0, image.width, image.height);
    return new Promise((resolve) => image.toBlob(resolve));
  }

  destroy(): void {
    this.#chart.destroy();
    for (const canvas of this.#canvases) canvas.remove();
  }

  /** Laying out is Chart.js's costly part, so it is skipped while the axes hold still. */
  #layOut(axes: Axes | null, palette: Palette): void {
    const layout = JSON.stringify([axes, palette, this.#size]);
    if (layout === this.#layout) return;
    this.#layout = layout;

    const chart = this.#chart;
    const { width, height, ratio } = this.#size;
    const scales = axes
      ? {
          x: scaleOptions(axes.x, width / PIXELS_PER_TICK.x, palette),
          y: scaleOptions(axes.y, height / PIXELS_PER_TICK.y, palette),
        }
      : { x: { display: false }, y: { display: false } };
    chart.options = { ...FIXED_OPTIONS, devicePixelRatio: ratio, scales };
    if (chart.width !== width || chart.height !== height || chart.currentDevicePixelRatio !== ratio) {
      chart.resize(width, height);
    }
    chart.update("none");
  }

  #penOn(canvas: HTMLCanvasElement): Pen | null {
    if (!this.#picture || !this.#palette) return null;
    const { axes } = this.#picture;
    const { width, height } = this.#size;
    const box = axes ? this.#chart.chartArea : { left: 0, top: 0, right: width, bottom: height };
    const area = { x: axes?.x.range ?? ([0, width] as const), y: axes?.y.range ?? ([0, height] as const) };
    return new Pen(canvas.getContext("2d") as CanvasRenderingContext2D, box, area, this.#palette);
  }

  /** Returns the places that labels should now avoid. */
  #repaint(canvas: HTMLCanvasElement, paint: Paint | undefined): Box[] {
    canvas.getContext("2d")?.clearRect(0, 0, this.#size.width + 1, this.#size.height + 1);
    const pen = this.#penOn(canvas);
    if (!pen || !paint) return [];
    pen.taken.push(...this.#taken);
    pen.clipped(paint);
    return pen.taken;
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
  count: number,
  palette: Palette,
): NonNullable<ChartOptions<"scatter">["scales"]>[string] {
  const [min, max] = axis.range;
  const ticks = axis.ticks(Math.max(2, count)).filter(({ value }) => value >= min && value <= max);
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
    title: { display: true, text: axis.title, color: palette.muted, font: { ...font, size: 12 }, padding: 1 },
    grid: { color: palette.grid, tickLength: 4 },
    border: { color: palette.grid },
  };
}

import { Chart, type ChartOptions, LinearScale, type Scale } from "chart.js";
import { shorten } from "../column-names.ts";
import type { Palette } from "../palette.ts";
import type { Axis } from "./axis.ts";
import { type Box, FONT_FAMILY } from "./pen.ts";

Chart.register(LinearScale);

export interface Axes {
  readonly x: Axis;
  readonly y: Axis;
}

export interface Size {
  readonly width: number;
  readonly height: number;
  /** The screen's at the time, which all of a chart's canvases must share. */
  readonly devicePixelRatio: number;
}

/** An average for the axes' font, which spares measuring a title. */
const PIXELS_PER_LETTER = 6.5;
/** Room for a label and a gap. Labels are wider than they are tall. */
const PIXELS_PER_TICK = { x: 85, y: 50 };

/** Chart.js, which lays out and draws a chart's axes and grid, on a canvas out of sight. */
export class AxesCanvas {
  #chart: Chart<"scatter"> | null = null;
  #layout = "";

  get canvas(): HTMLCanvasElement | null {
    return this.#chart?.canvas ?? null;
  }

  /** The part of the canvas that the axes enclose. */
  get box(): Box | undefined {
    return this.#chart?.chartArea;
  }

  /** Laying out is costly, so it is skipped while the axes hold still. Returns whether they moved. */
  draw(axes: Axes | null, palette: Palette, size: Size): boolean {
    const layout = JSON.stringify([axes, palette]);
    if (layout === this.#layout) return false;
    if (axes) this.#layOut(axes, palette, size);
    else this.clear();
    this.#layout = layout;
    return true;
  }

  /** Needed before a change of size. */
  clear(): void {
    this.#chart?.destroy();
    this.#chart = null;
    this.#layout = "";
  }

  #layOut(axes: Axes, palette: Palette, { width, height, devicePixelRatio }: Size): void {
    const x = scaleOptions(axes.x, width, PIXELS_PER_TICK.x, palette);
    const y = scaleOptions(axes.y, height, PIXELS_PER_TICK.y, palette);
    const options = { ...FIXED_OPTIONS, devicePixelRatio, scales: { x, y } };
    if (this.#chart) {
      this.#chart.options = options;
      this.#chart.update("none");
      return;
    }
    // A chart that is not responsive takes its size from its canvas.
    const canvas = Object.assign(document.createElement("canvas"), { width, height });

    this.#chart = new Chart(canvas, { type: "scatter", data: { datasets: [] }, options });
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

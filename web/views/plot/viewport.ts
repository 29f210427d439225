import type { Chart, ChartArea } from "chart.js";
import { clipPolygon, clipPolyline } from "lineclip";
import type { Palette } from "../palette.ts";
import { type Area, clamp, evenly, snap, span } from "./interval.ts";

/** In a chart's values. A NaN breaks a line. */
export type Point = [x: number, y: number];
/** In CSS pixels, from the canvas's top left corner. */
export type Pixel = [x: number, y: number];

export const GAP: Point = [Number.NaN, Number.NaN];

/** Sizes are given for type of this many pixels, and grow with it. */
const BASE_FONT_SIZE = 13;
/** The side, in ems, of a chart that has room for marks of full size. */
const ROOMY = 30;

/** A chart as Chart.js has laid it out. Its scales convert between values and pixels. */
export class Viewport {
  readonly chart: Chart;
  readonly box: ChartArea;
  readonly area: Area;
  readonly palette: Palette;
  /** The size of a pixel in the chart's values. */
  readonly grain: readonly [number, number];
  /** How many times their usual size marks are drawn. */
  readonly magnification: number;
  /** Below 1 in a small chart, where points and paths of full size would run together. */
  readonly fineness: number;

  constructor(chart: Chart, palette: Palette, fontSize: number) {
    const {
      chartArea,
      scales: { x, y },
    } = chart;
    this.chart = chart;
    this.box = chartArea;
    this.area = { x: [x.min, x.max], y: [y.min, y.max] };
    this.palette = palette;
    this.grain = [span(this.area.x) / chartArea.width, span(this.area.y) / chartArea.height];
    this.magnification = fontSize / BASE_FONT_SIZE;
    this.fineness = clamp(Math.sqrt(chartArea.width * chartArea.height) / (ROOMY * fontSize), [0.68, 1]);
  }

  pixel([x, y]: readonly number[]): Pixel {
    return [this.chart.scales.x.getPixelForValue(x), this.chart.scales.y.getPixelForValue(y)];
  }

  value([x, y]: Pixel): Point {
    return [
      this.chart.scales.x.getValueForPixel(x) as number,
      this.chart.scales.y.getValueForPixel(y) as number,
    ];
  }

  /** The values under a pixel, kept inside the chart and rounded to its grain. */
  snapped(at: Pixel): number[] {
    const ranges = [this.area.x, this.area.y];
    return this.value(at).map((value, axis) => snap(clamp(value, ranges[axis]), this.grain[axis]));
  }

  shows([x, y]: readonly number[]): boolean {
    const { area } = this;
    return x >= area.x[0] && x <= area.x[1] && y >= area.y[0] && y <= area.y[1];
  }

  /** The point so many pixels to the right and down, as magnified. */
  moved([x, y]: Point, right: number, down: number): Point {
    const { grain, magnification } = this;
    return [x + right * magnification * grain[0], y - down * magnification * grain[1]];
  }

  /** In pixels. */
  distance(a: Point, b: Point): number {
    return Math.hypot((a[0] - b[0]) / this.grain[0], (a[1] - b[1]) / this.grain[1]);
  }

  /** A canvas works in single precision, so a line that reaches far outside is first cut down in double. */
  clipLine(points: Point[]): Point[] {
    if (points.every((point) => this.shows(point))) return points;
    const pixels = points.map((point) => this.pixel(point)).filter(([x, y]) => !Number.isNaN(x + y));
    const parts: Pixel[][] = pixels.length > 1 ? clipPolyline(pixels, this.#reach) : [];
    return parts.flatMap((part) => [...part.map((at) => this.value(at)), GAP]);
  }

  /** The same for an outline. */
  clipRing(points: readonly Point[]): Pixel[] {
    const pixels = points.map((point) => this.pixel(point));
    return points.every((point) => this.shows(point)) ? pixels : clipPolygon(pixels, this.#reach);
  }

  get #reach(): [number, number, number, number] {
    const { left, top, right, bottom } = this.box;
    const margin = 12 * this.magnification;
    return [left - margin, top - margin, right + margin, bottom + margin];
  }
}

export const pointsOf = (x: ArrayLike<number>, y: ArrayLike<number>): Point[] =>
  Array.from(x, (value, index) => [value, y[index]]);

/** Evenly spaced, with both ends. */
export const pointsAlong = (from: Point, to: Point, count: number): Point[] =>
  pointsOf(evenly([from[0], to[0]], count), evenly([from[1], to[1]], count));

export const pixelsApart = (a: Pixel, b: Pixel): number => Math.hypot(a[0] - b[0], a[1] - b[1]);

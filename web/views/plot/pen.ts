import { clipPolygon, clipPolyline } from "lineclip";
import type { Palette } from "../palette.ts";
import { type Area, clamp, snap, span } from "./interval.ts";
import type { Occupancy } from "./occupancy.ts";

export type Pixel = [x: number, y: number];

export interface Box {
  readonly left: number;
  readonly top: number;
  readonly right: number;
  readonly bottom: number;
}

export interface Style {
  readonly stroke?: string;
  readonly fill?: string;
  readonly width?: number;
  readonly dash?: readonly number[];
  readonly alpha?: number;
}

export const FONT_FAMILY = "system-ui, sans-serif";
/** The line height of the 12 px font. */
const LABEL_HEIGHT = 14;
/** Far enough outside to keep a line's direction, and near enough for clipping not to overflow. */
const FAR = 1e18;
const near = (pixels: number): number => Math.min(FAR, Math.max(-FAR, pixels));

/** Draws marks in pixels, and converts between those and a chart's values. */
export class Pen {
  readonly context: CanvasRenderingContext2D;
  readonly box: Box;
  readonly area: Area;
  readonly palette: Palette;
  /** The size of a pixel in the chart's values. */
  readonly grain: readonly [number, number];
  readonly #taken: Occupancy;
  readonly #pixelRatio: number;

  constructor(
    context: CanvasRenderingContext2D,
    box: Box,
    area: Area,
    palette: Palette,
    taken: Occupancy,
    pixelRatio: number,
  ) {
    this.#pixelRatio = pixelRatio;
    this.#taken = taken;
    this.context = context;
    this.box = box;
    this.area = area;
    this.palette = palette;
    this.grain = [span(area.x) / (box.right - box.left), span(area.y) / (box.bottom - box.top)];
  }

  pixel(x: number, y: number): Pixel {
    const { box, area, grain } = this;
    return [near(box.left + (x - area.x[0]) / grain[0]), near(box.bottom - (y - area.y[0]) / grain[1])];
  }

  pixels(x: ArrayLike<number>, y: ArrayLike<number>): Pixel[] {
    const pixels: Pixel[] = [];
    for (let index = 0; index < x.length; index++) pixels.push(this.pixel(x[index], y[index]));
    return pixels;
  }

  value([x, y]: Pixel): [number, number] {
    const [width, height] = this.grain;
    return [this.area.x[0] + (x - this.box.left) * width, this.area.y[0] + (this.box.bottom - y) * height];
  }

  /** The values under a pixel, kept inside the chart and rounded to its grain. */
  snapped(at: Pixel): number[] {
    const ranges = [this.area.x, this.area.y];
    return this.value(at).map((value, axis) => snap(clamp(value, ranges[axis]), this.grain[axis]));
  }

  shows(at: Pixel): boolean {
    const { box } = this;
    return at[0] >= box.left && at[0] <= box.right && at[1] >= box.top && at[1] <= box.bottom;
  }

  /** Keeps whatever `paint` draws inside the box. */
  clipped(paint: (pen: Pen) => void): void {
    const { context, box } = this;
    context.save();
    context.beginPath();
    // On whole pixels, since a soft edge slows all that is painted inside it.
    const [left, top, right, bottom] = [box.left, box.top, box.right, box.bottom].map(
      (edge) => Math.round(edge * this.#pixelRatio) / this.#pixelRatio,
    );
    context.rect(left, top, right - left, bottom - top);
    context.clip();
    context.lineJoin = "bevel";
    paint(this);
    context.restore();
  }

  line(points: Pixel[], style: Style): void {
    this.#trace(this.#visibleParts(points), style);
  }

  polygon(points: Pixel[], style: Style, hole: Pixel[] = []): void {
    const rings = [points, hole]
      .map((ring) => (this.#holdsAll(ring) ? ring : clipPolygon(ring, this.#reach)))
      .filter((ring) => ring.length);
    this.#trace(rings, style, true);
  }

  /** Upright or level bars, which a canvas fills far faster than it strokes lines. */
  rectangle([x, y]: Pixel, width: number, height: number, fill: string, alpha: number): void {
    this.context.globalAlpha = alpha;
    this.context.fillStyle = fill;
    this.context.fillRect(x, y, width, height);
  }

  dot(at: Pixel, radius: number, style: Style): void {
    this.dots([at], radius, style);
  }

  dots(points: readonly Pixel[], radius: number, style: Style): void {
    const { context } = this;
    this.#apply(style);
    for (const at of points) {
      if (!this.shows(at)) continue;
      context.beginPath();
      context.arc(at[0], at[1], radius, 0, 2 * Math.PI);
      this.#paint(style);
    }
  }

  /** Filled, and on whole pixels. */
  squares(points: readonly Pixel[], side: number, style: Style): void {
    this.#apply(style);
    for (const at of points)
      if (this.shows(at))
        this.context.fillRect(Math.round(at[0] - side / 2), Math.round(at[1] - side / 2), side, side);
  }

  cross([x, y]: Pixel, radius: number, style: Style): void {
    this.line(
      [
        [x - radius, y - radius],
        [x + radius, y + radius],
      ],
      style,
    );
    this.line(
      [
        [x - radius, y + radius],
        [x + radius, y - radius],
      ],
      style,
    );
  }

  arrow(from: Pixel, to: Pixel, colour: string): void {
    const angle = Math.atan2(to[1] - from[1], to[0] - from[0]);
    const barb = (turn: number): Pixel => [
      to[0] - 9 * Math.cos(angle + turn),
      to[1] - 9 * Math.sin(angle + turn),
    ];
    this.line([from, to], { stroke: colour, width: 2 });
    this.polygon([to, barb(0.45), barb(-0.45)], { fill: colour });
  }

  /** Keeps labels off this spot, where they have a choice. */
  reserve([x, y]: Pixel, radius: number): void {
    if (this.shows([x, y]))
      this.#taken.take({ left: x - radius, top: y - radius, right: x + radius, bottom: y + radius });
  }

  /** Keeps labels off a line. */
  reserveAlong(points: Pixel[]): void {
    for (const part of this.#visibleParts(points)) {
      part.forEach(([x, y], index) => {
        const next = part[index + 1] ?? [x, y];
        const strides = Math.ceil(distance([x, y], next) / 8);
        for (let stride = 0; stride < strides; stride++) {
          this.reserve([x + ((next[0] - x) * stride) / strides, y + ((next[1] - y) * stride) / strides], 0);
        }
      });
    }
  }

  label(at: Pixel, words: string, colour: string, gap = 9): void {
    this.labelAny([at], words, colour, gap);
  }

  /** Writes beside one of these points, at the first place that is inside the box and not taken. */
  labelAny(anchors: readonly Pixel[], words: string, colour: string, gap = 9): void {
    const { context, box } = this;
    const { width } = context.measureText(words);
    const beside = ([x, y]: Pixel): Box[] =>
      [y - gap - LABEL_HEIGHT + 4, y + gap - 4].flatMap((top) =>
        [x + gap, x - gap - width].map(
          (left): Box => ({ left, top, right: left + width, bottom: top + LABEL_HEIGHT }),
        ),
      );
    const inside = (place: Box): boolean =>
      this.shows([place.left, place.top]) && this.shows([place.right, place.bottom]);
    const free = (place: Box): boolean => inside(place) && this.#taken.isFree(place);
    const anchor = anchors.find((each) => beside(each).some(free)) ?? anchors[0];
    if (!anchor) return;
    const places = beside(anchor);
    const place = places.find(free) ?? places.find(inside) ?? places[0];
    if (inside(place)) this.#taken.take(place);

    const left = clamp(place.left, [box.left + 2, box.right - width - 2]);
    const baseline = clamp(place.bottom - 3, [box.top + LABEL_HEIGHT, box.bottom - 4]);
    this.#apply({ stroke: this.palette.surface, fill: colour, width: 3 });
    context.textAlign = "left";
    context.textBaseline = "alphabetic";
    context.strokeText(words, left, baseline);
    context.fillText(words, left, baseline);
  }

  /** A canvas works in single precision, so shapes that reach far outside are first cut down in double. */
  get #reach(): [number, number, number, number] {
    const { left, top, right, bottom } = this.box;
    return [left - 8, top - 8, right + 8, bottom + 8];
  }

  #holdsAll(points: readonly Pixel[]): boolean {
    return points.every((at) => this.shows(at));
  }

  #visibleParts(points: Pixel[]): Pixel[][] {
    if (points.length > 1 && this.#holdsAll(points)) return [points];
    const known = points.filter((at) => !Number.isNaN(at[0] + at[1]));
    return known.length > 1 ? clipPolyline(known, this.#reach) : [];
  }

  #trace(parts: readonly (readonly Pixel[])[], style: Style, closed = false): void {
    const { context } = this;
    context.beginPath();
    for (const part of parts) {
      context.moveTo(part[0][0], part[0][1]);
      for (let index = 1; index < part.length; index++) context.lineTo(part[index][0], part[index][1]);
      if (closed) context.closePath();
    }
    this.#apply(style);
    this.#paint(style);
  }

  #apply({ stroke, fill, width = 1, dash = [], alpha = 1 }: Style): void {
    const { context } = this;
    context.globalAlpha = alpha;
    context.lineWidth = width;
    if (stroke) {
      context.setLineDash(dash);
      context.strokeStyle = stroke;
    }
    if (fill) context.fillStyle = fill;
  }

  #paint(style: Style): void {
    if (style.fill) this.context.fill("evenodd");
    if (style.stroke) this.context.stroke();
  }
}

export const distance = (a: Pixel, b: Pixel): number => Math.hypot(a[0] - b[0], a[1] - b[1]);

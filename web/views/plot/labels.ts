/** A Chart.js plugin that writes words on the plot, each where it hides least. */
import type { Chart, Plugin } from "chart.js";
import { clamp } from "./interval.ts";
import type { Pixel, Point, Viewport } from "./viewport.ts";

export interface Label {
  readonly text: string;
  readonly colour: string;
  /** The places that it may stand beside, the best first. */
  readonly at: readonly Point[];
  /** Its distance from the place, in pixels. With 0 it is centred there. */
  readonly gap?: number;
  /** What it should not cover, apart from earlier labels. */
  readonly avoid?: readonly Point[];
  /** It stands level with the place, to the right if there is room. */
  readonly sideways?: boolean;
  /** It is on a mark of its own, and stays exactly there. */
  readonly pinned?: boolean;
  /** Its ground is plain, so it has a halo, which is slow to draw, only where it covers a mark. */
  readonly bare?: boolean;
  /** It is left out rather than cover anything. */
  readonly optional?: boolean;
}

interface Box {
  readonly left: number;
  readonly top: number;
  readonly right: number;
  readonly bottom: number;
  readonly covers?: boolean;
}

/** To the right and down, in order of preference. */
const SIDES = [
  [1, -1],
  [1, 1],
  [-1, -1],
  [-1, 1],
  [1, 0],
  [-1, 0],
];

const overlaps = (a: Box, b: Box): boolean =>
  a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

const around = ([x, y]: Pixel, across: number, down: number): Box => ({
  left: x - across,
  top: y - down,
  right: x + across,
  bottom: y + down,
});

export class Labels implements Plugin {
  readonly id = "labels";
  #viewport: Viewport | null = null;
  #labels: readonly (readonly Label[])[] = [];
  #fontSize = 0;
  /** A label that lasts from frame to frame keeps its place. */
  readonly #places = new WeakMap<Label, Box | null>();

  /** `labels` has those of each dataset, from the bottom up. Earlier ones have first choice of place. */
  show({ ctx }: Chart, viewport: Viewport, labels: readonly (readonly Label[])[]): void {
    this.#viewport = viewport;
    this.#labels = labels;
    const taken: Box[] = [];
    for (const label of labels.flat()) {
      if (!this.#places.has(label)) this.#places.set(label, this.#place(ctx, viewport, label, taken));
      const place = this.#places.get(label);
      if (place) taken.push(place);
    }
  }

  /** Here and not in every frame, since setting a canvas's font makes the browser work out the page's styles. */
  afterUpdate({ ctx, options }: Chart): void {
    const { size, family } = options.font as { size: number; family: string };
    this.#fontSize = size;
    ctx.font = `600 ${size}px ${family}`;
  }

  /** With their dataset, so that those that hold still are kept on the backdrop. Chart.js draws the last dataset first. */
  afterDatasetDraw({ ctx }: Chart, { index }: { index: number }): void {
    const [viewport, labels] = [this.#viewport, this.#labels[this.#labels.length - 1 - index]];
    if (!viewport || !labels.length) return;
    ctx.save();
    Object.assign(ctx, { textAlign: "center", textBaseline: "middle", lineJoin: "round" });
    ctx.strokeStyle = viewport.palette.surface;
    ctx.lineWidth = 3.5 * viewport.magnification;
    for (const label of labels) {
      const place = this.#places.get(label);
      if (!place) continue;
      const [x, y] = [(place.left + place.right) / 2, (place.top + place.bottom) / 2 + 0.06 * this.#fontSize];
      ctx.fillStyle = label.colour;
      if (!label.pinned && (!label.bare || place.covers)) ctx.strokeText(label.text, x, y);
      ctx.fillText(label.text, x, y);
    }
    ctx.restore();
  }

  #place(context: CanvasRenderingContext2D, viewport: Viewport, label: Label, taken: Box[]): Box | null {
    const { text, at, gap = 9, avoid = [], optional } = label;
    const { box, magnification } = viewport;
    const [across, down] = [context.measureText(text).width / 2, 0.6 * this.#fontSize];
    const anchors = at.filter((point) => viewport.shows(point)).map((point) => viewport.pixel(point));
    if (label.pinned) return anchors.length ? around(anchors[0], across, down) : null;

    const margin = 6 * magnification;
    const marks = avoid.map((point) => around(viewport.pixel(point), margin, margin));
    const spaced = taken.map((other) => ({
      ...other,
      left: other.left - margin,
      right: other.right + margin,
    }));
    const reach = gap * magnification;
    let best: { place: Box; penalty: number } | null = null;
    for (const [x, y] of anchors) {
      for (const [right, below] of gap ? SIDES.slice(label.sideways ? -2 : 0) : [[0, 0]]) {
        const wanted = [x + right * (across + (below ? 0.7 : 1.2) * reach), y + below * (down + 0.5 * reach)];
        const centre: Pixel = [
          clamp(wanted[0], [box.left + across + 2, box.right - across - 2]),
          clamp(wanted[1], [box.top + down, box.bottom - down]),
        ];
        const place = around(centre, across, down);
        const covered = (others: Box[]): number => others.filter((other) => overlaps(place, other)).length;
        const pushed = Math.abs(centre[0] - wanted[0]) + Math.abs(centre[1] - wanted[1]);
        const penalty = 20 * covered(spaced) + covered(marks) + pushed / 4;
        if (penalty === 0) return place;
        if (!best || penalty < best.penalty) best = { place, penalty };
      }
    }
    return optional || !best ? null : { ...best.place, covers: true };
  }
}

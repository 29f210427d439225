import { sameKey } from "../../scheduler/task.ts";
import type { Palette } from "../palette.ts";
import { type Axes, AxesCanvas, type Size } from "./axes-canvas.ts";
import type { Area } from "./interval.ts";
import { Occupancy } from "./occupancy.ts";
import { FONT_FAMILY, Pen } from "./pen.ts";

export type Paint = (pen: Pen) => void;

/** Marks that hold still during playback. */
export interface Layer {
  readonly paint: Paint;
  /** All that they depend on but the axes, where it is worth not painting them again for a new picture. */
  readonly key?: readonly unknown[];
}

/** A chart, split by how often each part changes. */
export interface Picture {
  /** Null for a picture with no axes, whose pen has the whole canvas. */
  readonly axes: Axes | null;
  /** From the bottom up, with the steadiest first. */
  readonly layers: readonly Layer[];
  /** Painted on every frame of playback. */
  readonly moving?: Paint;
}

/**
 * A chart on one canvas. The axes, and the layers that have stayed the same from one frame to the next,
 * are kept on a backdrop out of sight, so that a frame paints only what changes.
 */
export class Plot {
  readonly #axes = new AxesCanvas();
  readonly #backdrop = newContext();
  readonly #shown = newContext();
  #size: Size = { width: 0, height: 0, devicePixelRatio };
  #drawn: { picture: Picture; palette: Palette } | null = null;
  /** The layers that are on the backdrop. Null when it must be painted afresh. */
  #settled: { count: number; taken: Occupancy } | null = null;

  constructor(holder: HTMLElement) {
    holder.append(this.#shown.canvas);
  }

  /** It also turns pointer positions into values. Null while nothing is drawn. */
  get pen(): Pen | null {
    return this.#penOn(this.#shown, new Occupancy(this.#settled?.taken));
  }

  resize(size: Size): void {
    const { width, height, devicePixelRatio } = size;
    this.#size = size;
    this.#drawn = this.#settled = null;
    this.#axes.clear();
    for (const context of [this.#backdrop, this.#shown]) {
      context.canvas.width = Math.floor(width * devicePixelRatio);
      context.canvas.height = Math.floor(height * devicePixelRatio);
      context.scale(devicePixelRatio, devicePixelRatio);
      // Once, here: setting a canvas's font makes the browser lay out the page.
      context.font = `600 12px ${FONT_FAMILY}`;
    }
    Object.assign(this.#shown.canvas.style, { width: `${width}px`, height: `${height}px` });
  }

  draw(picture: Picture | null, palette: Palette): void {
    if (this.#axes.draw(picture?.axes ?? null, palette, this.#size)) this.#drawn = this.#settled = null;
    const before = this.#drawn?.picture.layers ?? [];
    const layers = picture?.layers ?? [];
    const changed = layers.findIndex(({ key }, index) => !key || !sameKey(key, before[index]?.key));
    this.#drawn = picture && { picture, palette };
    this.#paint(changed < 0 ? layers.length : changed);
  }

  drawMoving(): void {
    this.#paint(this.#drawn?.picture.layers.length ?? 0);
  }

  /** On the theme's background. */
  toPng(): Promise<Blob | null> {
    const image = newContext();
    const { width, height } = this.#shown.canvas;
    Object.assign(image.canvas, { width, height });
    image.fillStyle = this.#drawn?.palette.surface ?? "white";
    image.fillRect(0, 0, width, height);
    image.drawImage(this.#shown.canvas, 0, 0);
    return new Promise((resolve) => image.canvas.toBlob(resolve));
  }

  destroy(): void {
    this.#axes.clear();
    this.#shown.canvas.remove();
  }

  /** The first `steady` layers are as they were last painted. */
  #paint(steady: number): void {
    const { layers = [], moving } = this.#drawn?.picture ?? {};
    if (steady < (this.#settled?.count ?? 0)) this.#settled = null;
    if (steady > 0 && !this.#settled) {
      copy(this.#axes.canvas, this.#backdrop);
      this.#settled = { count: 0, taken: new Occupancy() };
    }
    if (this.#settled) {
      for (const { paint } of layers.slice(this.#settled.count, steady))
        this.#penOn(this.#backdrop, this.#settled.taken)?.clipped(paint);
      this.#settled.count = steady;
    }
    copy(this.#settled ? this.#backdrop.canvas : this.#axes.canvas, this.#shown);
    this.pen?.clipped((pen) => {
      for (const { paint } of layers.slice(steady)) paint(pen);
      moving?.(pen);
    });
  }

  #penOn(context: CanvasRenderingContext2D, taken: Occupancy): Pen | null {
    if (!this.#drawn) return null;
    const { picture, palette } = this.#drawn;
    const { width, height } = this.#size;
    const box = this.#axes.box ?? { left: 0, top: 0, right: width, bottom: height };
    const area: Area = { x: picture.axes?.x.range ?? [0, width], y: picture.axes?.y.range ?? [0, height] };
    return new Pen(context, box, area, palette, taken, this.#size.devicePixelRatio);
  }
}

const newContext = (): CanvasRenderingContext2D =>
  document.createElement("canvas").getContext("2d") as CanvasRenderingContext2D;

/** Replaces all that is on a canvas, pixel for pixel. */
function copy(source: HTMLCanvasElement | null, to: CanvasRenderingContext2D): void {
  to.save();
  to.resetTransform();
  to.globalCompositeOperation = "copy";
  if (source) to.drawImage(source, 0, 0);
  else to.clearRect(0, 0, to.canvas.width, to.canvas.height);
  to.restore();
}

import type { Chart, Plugin } from "chart.js";

const SOON_MS = 500;

const backdrops = new WeakMap<Chart, Backdrop>();

/** Whether the drawing under way has begun from a copy that has the axes on it. */
export const axesAreCached = (chart: Chart): boolean => backdrops.get(chart)?.cached !== null;

/**
 * A Chart.js plugin that keeps a copy of the axes and of the lowest datasets, for as long as they hold still.
 * A frame of playback then paints only what moves.
 */
export class Backdrop implements Plugin {
  readonly id = "backdrop";
  /** How many datasets the copy holds. Null while there is no copy. */
  cached: number | null = null;
  /** How many it should hold after this drawing. Null leaves it as it is. */
  #wanted: number | null = null;
  #spoiltAt = -Infinity;
  /** A dataset that keeps spoiling the copy is not taken in again until this time. */
  #growsAt = 0;
  readonly #copy = document.createElement("canvas").getContext("2d") as CanvasRenderingContext2D;

  /** Call it before each drawing, with how many datasets are as they were in the last, or null if the axes have moved. */
  expect(steady: number | null): void {
    const now = performance.now();
    if (steady === null) this.cached = null;
    else if (steady < (this.cached ?? 0)) {
      if (now - this.#spoiltAt < SOON_MS) this.#growsAt = now + 2 * SOON_MS;
      this.#spoiltAt = now;
      this.cached = null;
    }
    this.#wanted = this.cached === null || now > this.#growsAt ? steady : null;
  }

  install(chart: Chart): void {
    backdrops.set(chart, this);
  }

  beforeDraw({ ctx }: Chart): void {
    if (this.cached === null) return;
    ctx.save();
    ctx.resetTransform();
    ctx.globalCompositeOperation = "copy";
    ctx.drawImage(this.#copy.canvas, 0, 0);
    ctx.restore();
  }

  /** Chart.js draws the last dataset first. */
  beforeDatasetDraw({ canvas, data }: Chart, { index }: { index: number }): boolean {
    const beneath = data.datasets.length - 1 - index;
    if (beneath === this.#wanted && beneath !== this.cached) {
      const { width, height } = canvas;
      if (width !== this.#copy.canvas.width || height !== this.#copy.canvas.height)
        Object.assign(this.#copy.canvas, { width, height });
      this.#copy.globalCompositeOperation = "copy";
      this.#copy.drawImage(canvas, 0, 0);
      this.cached = beneath;
    }
    return beneath >= (this.cached ?? 0);
  }
}

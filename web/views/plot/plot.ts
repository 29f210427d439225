import {
  BasicPlatform,
  Chart,
  type ChartDataset,
  type ChartOptions,
  LineElement,
  PointElement,
  Tooltip,
} from "chart.js";
import { sameKey } from "../../scheduler/task.ts";
import type { Palette } from "../palette.ts";
import { Backdrop } from "./backdrop.ts";
import { type Dataset, dots, PaintController, SeriesController } from "./datasets.ts";
import { type Label, Labels } from "./labels.ts";
import { chartOptions } from "./options.ts";
import type { Parts, Picture, Size, Tip } from "./picture.ts";
import { AxisScale } from "./scale.ts";
import { Viewport } from "./viewport.ts";

Chart.register(AxisScale, SeriesController, PaintController, LineElement, PointElement, Tooltip);

/** A dataset, and the labels that follow it. */
interface Layer {
  readonly dataset: Dataset;
  readonly labels: Label[];
}

function layersOf(parts: Parts, layers: Layer[] = []): Layer[] {
  if (Array.isArray(parts)) for (const part of parts) layersOf(part, layers);
  else if (parts && "data" in parts) layers.push({ dataset: parts, labels: [] });
  else if (parts) layers[layers.length - 1].labels.push(parts as Label);
  return layers;
}

/**
 * A Chart.js chart that shows pictures. A whole `update` is too slow for every frame, so it is kept for when the
 * axes or the kinds of dataset change. Otherwise only the controllers of the datasets that moved are updated.
 */
export class Plot {
  /** Null while nothing is drawn. */
  viewport: Viewport | null = null;
  readonly #chart: Chart;
  readonly #size: Size;
  readonly #backdrop = new Backdrop();
  readonly #labels = new Labels();
  #layout = "";
  #slid = false;
  #frame: (() => Parts) | null = null;
  /** As last drawn, from the bottom up. Null if the axes have moved since. */
  #drawn: readonly Layer[] | null = null;
  /** Chart.js's datasets, by their labels and options. */
  #held = new Map<string, ChartDataset>();
  #tip: Tip | null = null;

  constructor(holder: HTMLElement, size: Size) {
    const { width, height } = size;
    const canvas = Object.assign(document.createElement("canvas"), { width, height });
    Object.assign(canvas.style, { width: `${width}px`, height: `${height}px` });
    holder.append(canvas);
    this.#size = size;
    this.#chart = new Chart(canvas, {
      type: SeriesController.id as "scatter",
      data: { datasets: [] },
      options: { responsive: false, animation: false, devicePixelRatio: size.pixelRatio },
      // The view sizes the chart and takes the pointer: Chart.js can do neither well inside a shadow root.
      platform: BasicPlatform,
      // An update draws nothing by itself, since a frame may need two of them.
      plugins: [this.#backdrop, this.#labels, { id: "drawOnRequest", beforeRender: () => false }],
    });
  }

  /** It is drawn at the next `draw`. While `panning`, the axes slide, and are laid out again only afterwards. */
  show(picture: Picture | null, palette: Palette, panning: boolean): void {
    const layout = JSON.stringify(picture && [picture.x, picture.y]);
    const recoloured = picture && palette !== this.viewport?.palette;
    if (layout !== this.#layout || recoloured || (this.#slid && !panning)) {
      this.#layout = layout;
      this.#slid = panning && recoloured === false;
      if (picture && this.#slid)
        for (const id of ["x", "y"] as const) (this.#chart.scales[id] as AxisScale).slide(picture[id]);
      else if (picture) this.#layOut(chartOptions(picture, palette, this.#size, () => this.#tip));
      this.#drawn = null;
      this.viewport = picture && new Viewport(this.#chart, palette, this.#size.font.size);
    }
    this.#frame = picture && this.viewport && picture.compose(this.viewport);
  }

  draw(tip: Tip | null): void {
    const { viewport } = this;
    if (!viewport || !this.#frame) {
      this.#chart.clear();
      return;
    }
    // The tooltip hangs from a dataset of its own, since it may be about a place where there is no point.
    const probe = dots(viewport, "probe", { radius: 4, stroke: viewport.palette.ink }, tip ? [tip.at] : []);
    const layers = layersOf([this.#frame(), probe]);
    const before = this.#drawn;
    this.#update(layers.map(({ dataset }) => dataset));
    this.#drawn = layers;
    this.#labels.show(
      this.#chart,
      viewport,
      layers.map(({ labels }) => labels),
    );
    this.#showTip(probe.data.length ? tip : null);
    const moved = ({ dataset, labels }: Layer, index: number): boolean =>
      dataset !== before?.[index]?.dataset || !sameKey(labels, before[index].labels);
    this.#backdrop.expect(before && layers.findIndex(moved));
    this.#chart.draw();
  }

  /** On the theme's background. */
  toPng(): Promise<Blob | null> {
    const { canvas } = this.#chart;
    const { width, height } = canvas;
    const image = Object.assign(document.createElement("canvas"), { width, height });
    const context = image.getContext("2d") as CanvasRenderingContext2D;
    context.fillStyle = this.viewport?.palette.surface ?? "white";
    context.fillRect(0, 0, width, height);
    context.drawImage(canvas, 0, 0);
    return new Promise((resolve) => image.toBlob(resolve));
  }

  destroy(): void {
    const { canvas } = this.#chart;
    this.#chart.destroy();
    canvas.remove();
  }

  #layOut(options: ChartOptions): void {
    this.#chart.options = options;
    // The points will be placed anew, and need not be placed twice.
    for (const dataset of this.#held.values()) dataset.data = [];
    this.#chart.update("none");
  }

  #update(datasets: readonly Dataset[]): void {
    const chart = this.#chart;
    const unchanged = new Set(this.#drawn?.map(({ dataset }) => dataset));
    const held = new Map<string, ChartDataset>();
    const moved: ChartDataset[] = [];
    for (const dataset of datasets) {
      const { label, options, data, paint } = dataset;
      const key = label + JSON.stringify(options);
      const own = this.#held.get(key) ?? ({ label, ...options } as ChartDataset);
      held.set(key, own);
      if (unchanged.has(dataset) || (!paint && data.length === 0 && own.data?.length === 0)) continue;
      // Frozen, so that Chart.js does not patch the array to hear of changes.
      moved.push(Object.assign(own, { data: Object.freeze(data), paint }));
    }
    this.#held = held;

    // Chart.js draws the last dataset first.
    const wanted = [...held.values()].reverse();
    if (!sameKey(wanted, chart.data.datasets)) {
      chart.data.datasets = wanted;
      chart.update("none");
      return;
    }
    for (const dataset of moved) {
      const { controller } = chart.getDatasetMeta(wanted.indexOf(dataset));
      controller.buildOrUpdateElements();
      controller.update("none");
    }
  }

  #showTip(tip: Tip | null): void {
    if (tip === null && this.#tip === null) return;
    this.#tip = tip;
    // Emptied first, since Chart.js words a tooltip anew only when its element changes.
    for (const elements of [[], tip ? [{ datasetIndex: 0, index: 0 }] : []])
      this.#chart.tooltip?.setActiveElements(elements, { x: 0, y: 0 });
  }
}

import { range } from "d3-array";
import { html, type TemplateResult } from "lit";
import type { Text } from "../locales/index.ts";
import { formatAmount, formatCost } from "./numbers.ts";
import { runColour } from "./palette.ts";
import { costAxis, numberAxis, type WarpedAxis } from "./plot/axis.ts";
import { ChartView } from "./plot/chart-view.ts";
import { padded } from "./plot/interval.ts";
import { drawBestCost, drawPathAhead, drawPathSoFar, drawRunners } from "./plot/marks.ts";
import type { Pen, Pixel } from "./plot/pen.ts";
import type { Picture } from "./plot/plot.ts";
import type { Result } from "./snapshot.ts";
import { whyNoResult } from "./status/verdict-text.ts";
import { type Timeline, timelineOf, toPaced } from "./timeline.ts";

/** A divergence leaves the chart at this many times the starting cost, rather than flatten all the rest. */
const HEADROOM = 1000;
/** Up to this many steps, each has a pixel or two on a linear axis. */
const MAX_EVEN_TICKS = 150;

/** Long runs are spread as playback paces them, so that the marker crosses the chart at an even speed. */
function timeAxis({ end, ticksPerPass }: Timeline, text: Text): WarpedAxis {
  const unit = ticksPerPass ?? 1;
  const title = ticksPerPass ? text.passes : text.step;
  if (end <= MAX_EVEN_TICKS) {
    const axis = numberAxis(title, padded([0, Math.max(end / unit, 1)], 0.045));
    const ticks: WarpedAxis["ticks"] = (count) =>
      axis.ticks(count).filter(({ value }) => Number.isInteger(value));
    return { ...axis, ticks, place: (tick) => tick / unit };
  }
  const marks = [
    0,
    ...range(-3, 13)
      .map((power) => 10 ** power)
      .filter((value) => value * unit >= 5),
  ];
  return {
    title: `${title} ${text.logScale}`,
    range: padded([0, toPaced(end)], 0.045),
    place: toPaced,
    ticks: () => marks.map((value) => ({ value: toPaced(value * unit), label: formatAmount(value) })),
  };
}

function costsShown({ best, runs }: Result): ArrayLike<number>[] {
  const ceiling = HEADROOM * Math.max(...runs.map(({ trace }) => trace.cost[0]));
  const lists = runs.flatMap(({ trace }) =>
    trace.heldOutCost ? [trace.cost, trace.heldOutCost] : [trace.cost],
  );
  return [[best.cost], ...lists.map((costs) => costs.map((cost) => Math.min(cost, ceiling)))];
}

export class CostView extends ChartView {
  #axes: { x: WarpedAxis; y: WarpedAxis } | null = null;

  protected override picture(): Picture | null {
    const { result, scene, text, inGesture } = this.snapshot;
    if (!result) return null;
    const timeline = timelineOf(result, scene.view);
    // A training cost that falls to nothing must not squeeze the held-out cost, which is then the story.
    const depth = result.best.heldOutCost === null ? undefined : 1e-4;
    if (!inGesture || !this.#axes) {
      this.#axes = {
        x: timeAxis(timeline, text),
        y: costAxis(text.costJ, text.logScale, costsShown(result), depth),
      };
    }
    const axes = this.#axes;
    const place = (pen: Pen, run: number, step: number, cost: number): Pixel =>
      pen.pixel(axes.x.place(timeline.tickOf(run, step)), axes.y.place(cost));
    const curve = (pen: Pen, run: number, costs: Float64Array): Pixel[] =>
      Array.from(result.runs[run].trace.steps, (step, sample) => place(pen, run, step, costs[sample]));

    let curves: Pixel[][] = [];
    return {
      axes,
      layers: [
        {
          paint: (pen) => {
            const { cost } = result.best;
            curves = result.runs.map(({ trace }, run) => curve(pen, run, trace.cost));

            result.runs.forEach(({ trace }, run) => {
              drawPathAhead(pen, run, curves[run]);
              if (!trace.heldOutCost) return;
              const held = curve(pen, run, trace.heldOutCost);
              const colour = result.runs.length > 1 ? runColour(pen.palette, run) : pen.palette.warning;
              pen.line(held, { stroke: colour, width: 1.5, dash: [3, 2] });
              if (run === this.chosen) pen.label(held[held.length - 1], text.heldOut, colour);
            });
            drawBestCost(pen, axes.y.place(cost), `${text.best} ${formatCost(cost)}`);
          },
        },
      ],
      moving: (pen) => {
        const places = this.current?.states.map(({ step, cost }, run) => {
          const now = place(pen, run, step, cost);
          drawPathSoFar(pen, run, result.runs[run].trace, curves[run], step, now);
          return now;
        });
        drawRunners(pen, places ?? [], this.chosen);
      },
    };
  }

  override render(): TemplateResult {
    const { result, text } = this.snapshot;
    const { run, state } = this;
    const alternative =
      result && run
        ? text.costAlternative(
            formatCost(run.trace.cost[0]),
            formatCost(run.trace.cost[run.trace.cost.length - 1]),
            formatAmount(run.steps),
            formatCost(result.best.cost),
          )
        : whyNoResult(this.snapshot);
    const heldOut = state?.heldOutCost == null ? "" : `, ${text.heldOut} ${formatCost(state.heldOutCost)}`;
    const reading = state ? `J = ${formatCost(state.cost)}${heldOut}` : "";
    return html`${this.heading(text.panels.cost, html`<span class="reading">${reading}</span>`)} ${this.chart({ alternative })}`;
  }
}

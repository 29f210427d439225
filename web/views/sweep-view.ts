import { bisectCenter, least } from "d3-array";
import { html, type TemplateResult } from "lit";
import { rateUnder } from "../scene/edits.ts";
import { descentOptions } from "../scene/solver-options.ts";
import type { Sweep } from "../solver/types.ts";
import { formatCost, formatCount, formatShort } from "./numbers.ts";
import { runColour } from "./palette.ts";
import { costAxis, logAxis } from "./plot/axis.ts";
import { ChartView } from "./plot/chart-view.ts";
import { drawBestCost } from "./plot/marks.ts";
import type { Pen, Pixel } from "./plot/pen.ts";
import type { Picture } from "./plot/plot.ts";
import { arrowOf, type Grip } from "./plot/pointer.ts";

/** The cost after a fixed number of steps, at each of a spread of learning rates. */
export class SweepView extends ChartView {
  get #sweep(): Sweep | null {
    return this.task<Sweep>("sweep").value;
  }

  protected override picture(): Picture | null {
    const { result, text, inGesture } = this.lab;
    const { run, chosen } = this;
    const task = this.task<Sweep>("sweep");
    if (!result || !run || result.scene.runs[chosen].method === "line-search") {
      task.clear();
      return null;
    }
    // The rate is what varies, so the run's own must not start the sweep again.
    const { schedule } = run.descent.settings;
    const options = descentOptions({ ...result.scene.runs[chosen], rate: 1, schedule });
    task.want([result.problem, JSON.stringify(options)], () => result.problem.sweep(options), inGesture);
    if (!task.value) return null;

    const { results, steps } = task.value;
    const { cost: best } = result.problem.best;
    const ceiling = 10 * run.trace.cost[0];
    const costs = results.map(({ cost, verdict }) =>
      verdict === "diverged" ? ceiling : Math.min(cost, ceiling),
    );
    const x = logAxis(`${text.fields.rate} ${text.logScale}`, [
      results[0].rate,
      results[results.length - 1].rate,
    ]);
    const y = costAxis(text.costAfter(formatCount(steps)), "", [costs, [best]]);
    return {
      axes: { x, y },
      layers: [
        {
          paint: (pen) => {
            const colour = runColour(pen.palette, chosen);
            const points = results.map(({ rate }, index) => pen.pixel(x.place(rate), y.place(costs[index])));
            drawBestCost(pen, y.place(best), text.best);
            pen.line(points, { stroke: colour, width: 1.5 });
            results.forEach(({ verdict }, index) => {
              if (verdict === "diverged")
                pen.cross(points[index], 3, { stroke: pen.palette.warning, width: 1.5 });
              else pen.dot(points[index], 3, { fill: colour });
            });
            const blownUp = results.findIndex(({ verdict }) => verdict === "diverged");
            if (blownUp >= 0) pen.label(points[blownUp], text.verdicts.diverged, pen.palette.warning);

            const [now] = pen.pixel(x.place(run.descent.settings.rate), 0);
            pen.line(
              [
                [now, pen.box.top],
                [now, pen.box.bottom],
              ],
              { stroke: pen.palette.ink },
            );
            pen.label([now, (pen.box.top + pen.box.bottom) / 2], text.yourRate, pen.palette.ink, 5);
          },
        },
      ],
    };
  }

  #nearest(rate: number): number {
    return bisectCenter(this.#sweep?.results.map((each) => Math.log(each.rate)) ?? [], Math.log(rate));
  }

  #take(index: number): void {
    const sweep = this.#sweep;
    if (!sweep?.results[index]) return;
    this.set(rateUnder(sweep.schedule, Number(sweep.results[index].rate.toPrecision(3))));
  }

  protected override grab(pen: Pen, at: Pixel): Grip {
    return { tap: () => this.#take(this.#nearest(10 ** pen.value(at)[0])) };
  }

  protected override press(_pen: Pen, event: KeyboardEvent): boolean {
    const arrow = arrowOf(event);
    if (arrow && this.run) this.#take(this.#nearest(this.run.descent.settings.rate) + arrow[0] + arrow[1]);
    return arrow !== null;
  }

  override render(): TemplateResult {
    const { text, result } = this.lab;
    const lowest = least(this.#sweep?.results ?? [], ({ cost }) => cost);
    const searching = result?.scene.runs[this.chosen]?.method === "line-search";
    const alternative = lowest
      ? text.sweepAlternative(formatShort(lowest.rate), formatCost(lowest.cost))
      : text.panels.sweep;
    return html`${this.heading(text.panels.sweep, html`<span class="hint">${text.sweepHint}</span>`)}
    ${this.chart({ alternative, keys: text.sweepKeys }, searching ? html`<p class="empty">${text.lineSearchRate}</p>` : "")}`;
  }
}

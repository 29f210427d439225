import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import { withChoice } from "../../scene/presets.ts";
import { formatShort } from "../numbers.ts";
import { clamp, span } from "../plot/interval.ts";
import type { RunResult, Snapshot } from "../snapshot.ts";
import { stableLimit } from "../status/verdict-text.ts";
import type { Content } from "../view.ts";
import { fieldBox } from "./field.ts";

/** The slider moves in powers of ten, by this much. */
const NOTCH = 0.05;

/** A logarithmic slider over the rates that this data needs, with the stable limit marked, and a box beside it. */
export function rateControl(snapshot: Snapshot, run: RunResult | undefined): Content {
  const { text, actions, result } = snapshot;
  const [low, high] = (run?.insight.rateRange ?? [1e-3, 10]).map((rate) => Math.log10(rate));
  const ends = [Math.floor(low / NOTCH), Math.ceil(high / NOTCH)] as const;
  const rate = run?.settings.rate ?? 1;
  const limit = result && run ? stableLimit(result, run) : null;
  const share = (value: number): number => clamp((Math.log10(value) / NOTCH - ends[0]) / span(ends), [0, 1]);

  const decays = run && run.settings.schedule !== "constant";
  const slide = (event: Event): void => {
    const rate = Number((10 ** (NOTCH * (event.target as HTMLInputElement).valueAsNumber)).toPrecision(2));
    actions.edit((current) => withChoice(current, { rate }), { gesture: true });
  };
  return html`<div class="rate" .style=${`--filled: ${share(rate)}; --stable: ${share(limit ?? rate)}`}>
    <div class="track ${limit === null ? "" : "limited"}">
      <input type="range" aria-label=${text.fields.rate} aria-valuetext=${formatShort(rate)} min=${ends[0]} max=${ends[1]}
        .value=${live(String(Math.round(Math.log10(rate) / NOTCH)))} ?disabled=${!run} @input=${slide}
        @change=${actions.endGesture} @pointerup=${actions.endGesture} @pointercancel=${actions.cancelGesture} />
      <span class="note limit">${limit !== null ? text.unstableAbove(formatShort(limit)) : decays ? text.thenDecays : nothing}</span>
    </div>
    ${fieldBox(snapshot, "rate", run?.settings.rate)}
  </div>`;
}

export const rateWords = (run: RunResult | undefined): string => formatShort(run?.settings.rate ?? null);

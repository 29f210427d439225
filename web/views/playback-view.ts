import { html, type PropertyDeclarations, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { parseNumber } from "../table/number.ts";
import { select } from "./controls/inputs.ts";
import { icon, iconButton } from "./icons.ts";
import { formatCount } from "./numbers.ts";
import { arrowOf } from "./plot/pointer.ts";
import { fromPaced, timelineOf, toPaced } from "./timeline.ts";
import { View } from "./view.ts";

const SPEEDS = [0.25, 0.5, 1, 2, 4];
/** An arrow key on the scrubber moves this share of it, and at least one step. */
const KEY_SHARE = 0.02;

/** Play, pause, step, scrub and speed. */
export class PlaybackView extends View {
  static override properties: PropertyDeclarations = {
    tick: { attribute: false },
    playing: { attribute: false },
  };

  declare tick: number;
  declare playing: boolean;

  override render(): TemplateResult {
    const { result, scene, text, actions } = this.lab;
    const { tick, playing } = this;
    const end = result ? timelineOf(result, scene.view).end : 0;
    const length = toPaced(end) || 1;
    const seek = (to: number) => (): void => actions.seek(to);

    const scrub = (event: Event): void => {
      const share = (event.target as HTMLInputElement).valueAsNumber;
      actions.seek(share === 1 ? Infinity : Math.round(fromPaced(share * length)));
    };
    const scrubByKey = (event: KeyboardEvent): void => {
      const [right, up] = arrowOf(event) ?? [0, 0];
      if (!right && !up) return;
      event.preventDefault();
      const stride = Math.max(1, Math.round(fromPaced(toPaced(tick) + KEY_SHARE * length) - tick));
      actions.seek(Math.max(0, tick + (right + up) * stride));
    };
    const typeStep = (event: Event): void => {
      const input = event.target as HTMLInputElement;
      const step = parseNumber(input.value, true);
      input.setCustomValidity(step >= 0 ? "" : text.notANumber(input.value));
      if (input.reportValidity()) actions.seek(Math.round(step));
      input.value = formatCount(step >= 0 ? Math.min(Math.round(step), end) : tick);
    };
    const holdStill = (event: Event): void => {
      actions.pause();
      // A rendering that is still waiting for its turn must not land in the middle of the typing.
      this.performUpdate();
      (event.target as HTMLInputElement).select();
    };
    const speeds = [...new Set([...SPEEDS, scene.view.speed])].map(
      (speed) => [String(speed), `${speed}×`] as const,
    );

    return html`<div class="row buttons">
        ${iconButton("reset", text.reset, seek(0), tick > 0)} ${iconButton("back", text.stepBack, seek(tick - 1), tick > 0)}
        <button type="button" class="primary play" aria-disabled=${!result} @click=${playing ? actions.pause : actions.play}>
          ${icon(playing ? "pause" : "play")}${playing ? text.pause : text.play}
        </button>
        ${iconButton("forward", text.stepForward, seek(tick + 1), tick < end)}
        ${iconButton("end", text.skipToEnd, seek(Infinity), tick < end)}
      </div>
      <div class="scrubber"><input type="range" min="0" max="1" step="any" aria-label=${text.scrubber}
        aria-valuetext=${playing ? text.playing : text.stepOf(formatCount(tick), formatCount(end))}
        .value=${live(String(toPaced(tick) / length))} @input=${scrub} @keydown=${scrubByKey} /></div>
      <label class="row step">
        ${text.step}
        <input type="text" inputmode="numeric" aria-label=${text.step} autocomplete="off" .value=${formatCount(tick)} @focus=${holdStill} @change=${typeStep} />
        <span class="note">/ ${formatCount(end)}</span>
      </label>
      ${select(text.fields.speed, speeds, String(scene.view.speed), (speed) => actions.setField("speed", speed))}`;
  }
}

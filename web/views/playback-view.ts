import { html, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { parseNumber } from "../table/number.ts";
import { errorLine, select } from "./controls/inputs.ts";
import { textBox } from "./controls/text-box.ts";
import { icon, iconButton } from "./icons.ts";
import { formatCount, formatShort } from "./numbers.ts";
import { arrowOf } from "./plot/pointer.ts";
import type { Playhead } from "./snapshot.ts";
import { fromPaced, timelineOf, toPaced } from "./timeline.ts";
import { View } from "./view.ts";

const SPEEDS = [0.25, 0.5, 1, 2, 4];
/** An arrow key on the scrubber moves this share of it, and at least one step. */
const KEY_SHARE = 0.02;

/** Play, pause, step, scrub and speed. */
export class PlaybackView extends View {
  protected override readonly followsPlayhead = true;
  /** The playhead at which typing paused playback. The store says "playing" until the next frame. */
  #pausedAt: Playhead | null = null;
  /** Text that was typed for a step but is no number. It stays until the playhead moves. */
  #refused: { typed: string; tick: number } | null = null;

  override render(): TemplateResult {
    const { result, scene, text, actions } = this.snapshot;
    const { tick, playing } = this.store.playhead;
    const { end, ticksPerPass } = result ? timelineOf(result, scene.view) : { end: 0, ticksPerPass: null };
    // In a race by passes, a tick is no step of most of the runs.
    const [unit, placeOf] = ticksPerPass ? [text.passes, text.passOf] : [text.step, text.stepOf];
    const written = (ticks: number): string =>
      ticksPerPass ? formatShort(Number((ticks / ticksPerPass).toFixed(2)), 15) : formatCount(ticks);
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
    const commit = (typed: string): void => {
      const place = parseNumber(typed, !ticksPerPass);
      if (place >= 0) actions.seek(Math.round(place * (ticksPerPass ?? 1)));
      this.#refused = place >= 0 ? null : { typed, tick: this.store.playhead.tick };
      this.refresh();
    };
    const dismiss = (): void => {
      this.#refused = null;
      this.refresh();
    };
    if (playing || this.#refused?.tick !== tick) this.#refused = null;
    const refused = this.#refused
      ? { typed: this.#refused.typed, errorId: "step-error", dismiss }
      : undefined;
    // A running number cannot be edited, so a click or a first key pauses playback and selects it. Tabbing past does not.
    const holdStill = ({ target }: Event): void => {
      const { playhead } = this.store;
      if (!playhead.playing || playhead === this.#pausedAt || !(target instanceof HTMLInputElement)) return;
      actions.pause();
      this.#pausedAt = playhead;
      target.select();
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
        aria-valuetext=${playing ? text.playing : placeOf(written(tick), written(end))}
        .value=${live(String(toPaced(tick) / length))} @input=${scrub} @keydown=${scrubByKey} /></div>
      <label class="row step" @click=${holdStill} @beforeinput=${holdStill}>
        ${unit} ${textBox({ label: unit, value: written(tick), inputMode: "decimal", refused, commit })}
        <span class="note">/ ${written(end)}</span>
      </label>
      ${select(text.fields.speed, speeds, String(scene.view.speed), (speed) => actions.setField("speed", speed))}
      ${errorLine(refused ? text.notAStep(refused.typed) : null, "step-error")}`;
  }
}

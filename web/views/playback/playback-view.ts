import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { parseNumber } from "../../table/number.ts";
import { button, errorLine, labelled, select } from "../controls/inputs.ts";
import { Menus } from "../controls/menus.ts";
import { textBox } from "../controls/text-box.ts";
import { icon, iconButton } from "../icons.ts";
import type { Playhead } from "../snapshot.ts";
import { fromPaced, toPaced } from "../timeline.ts";
import { View } from "../view.ts";
import { extentOf, formatPlace, scrubByKey, scrubberValue } from "./scrubbing.ts";

const SPEEDS = [0.25, 0.5, 1, 2, 4];

/** Play, pause and step, with the speed and a step to go to behind a menu. It has a slider where no cost chart is beside it. */
export class PlaybackView extends View {
  protected override readonly followsPlayhead = true;
  readonly #menus = new Menus(() => this.rendered());
  /** The playhead at which typing paused playback. The store says "playing" until the next frame. */
  #pausedAt: Playhead | null = null;
  /** Text that was typed for a step but is no number. It stays until the playhead moves. */
  #refused: { typed: string; tick: number } | null = null;

  override render(): TemplateResult {
    const { result, text, actions } = this.snapshot;
    const { tick, playing } = this.store.playhead;
    const { end } = extentOf(this.store);
    const seek = (to: number) => (): void => actions.seek(to);
    const name = playing ? text.pause : text.play;

    return html`<div class="row buttons">
        <button type="button" class="primary play" aria-label=${name} title=${name} aria-disabled=${!result}
          @click=${playing ? actions.pause : actions.play}>${icon(playing ? "pause" : "play")}</button>
        ${iconButton("reset", text.reset, seek(0), tick > 0, "restart-run")} ${iconButton("back", text.stepBack, seek(tick - 1), tick > 0)}
        ${iconButton("forward", text.stepForward, seek(tick + 1), tick < end)}
        ${this.#menus.render("playback", icon("more"), () => this.#menu(), "quiet square", text.playbackMenu)}
      </div>
      ${this.classList.contains("with-slider") ? this.#slider() : nothing}`;
  }

  #slider(): TemplateResult {
    const { store } = this;
    const { text, actions } = this.snapshot;
    const { tick } = store.playhead;
    const extent = extentOf(store);
    const length = toPaced(extent.end) || 1;
    const scrub = (event: Event): void => {
      const share = (event.target as HTMLInputElement).valueAsNumber;
      actions.seek(share === 1 ? Infinity : Math.round(fromPaced(share * length)));
    };
    const press = (event: KeyboardEvent): unknown => scrubByKey(store, event) && event.preventDefault();
    return html`<div class="scrubber">
      <span class="note">${(extent.ticksPerPass ? text.atEpoch : text.atStep)(formatPlace(tick, extent))}</span>
      <input type="range" min="0" max="1" step="any" aria-label=${text.scrubber} aria-valuetext=${scrubberValue(store).text}
        .value=${live(String(toPaced(tick) / length))} .style=${`--filled: ${toPaced(tick) / length}`}
        @input=${scrub} @keydown=${press} />
    </div>`;
  }

  #menu(): TemplateResult {
    const { scene, text, actions } = this.snapshot;
    const { tick, playing } = this.store.playhead;
    const extent = extentOf(this.store);
    const { ticksPerPass } = extent;
    const unit = ticksPerPass ? text.passes : text.step;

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
    const skip = (): void => {
      actions.seek(Infinity);
      this.#menus.close();
    };
    const speeds = [...new Set([...SPEEDS, scene.view.speed])].map(
      (speed) => [String(speed), `${speed}×`] as const,
    );

    return html`<label class="field" @click=${holdStill} @beforeinput=${holdStill}>
        <span>${unit}</span>
        <span class="row">
          ${textBox({ label: unit, value: formatPlace(tick, extent), inputMode: "decimal", refused, commit })}
          <span class="note">/ ${formatPlace(extent.end, extent)}</span>
        </span>
      </label>
      ${errorLine(refused ? text.notAStep(refused.typed) : null, "step-error")}
      ${labelled(
        text.fields.speed,
        select(text.fields.speed, speeds, String(scene.view.speed), (speed) =>
          actions.setField("speed", speed),
        ),
      )}
      ${button(text.skipToEnd, skip)}`;
  }
}

/** Where each view goes. */
import { nothing, type TemplateResult } from "lit";
import { classMap } from "lit/directives/class-map.js";
import { repeat } from "lit/directives/repeat.js";
import { html, unsafeStatic } from "lit/static-html.js";
import { isLesson } from "../lessons/index.ts";
import { PANELS, type Panel } from "../scene/scene.ts";
import type { Store } from "./store.ts";
import type { Content } from "./view.ts";

/** These sit above the playback bar; the others unfold below it. */
const MAIN_PANELS: readonly Panel[] = ["fit", "landscape", "cost"];

export function layout(store: Store): TemplateResult {
  const { scene, text } = store.snapshot;
  const { view, lesson } = scene;
  const shown = PANELS.filter((panel) => view.panels.includes(panel));
  const main = shown.filter((panel) => MAIN_PANELS.includes(panel));
  const extra = shown.filter((panel) => !MAIN_PANELS.includes(panel));
  const [above, below] = main.length ? [main, extra] : [extra, []];

  const lead = view.panels.find((name) => above.includes(name));

  const panel = (name: Panel): TemplateResult => {
    const tag = unsafeStatic(`downhill-${name}`);
    return html`<${tag} class=${classMap({ panel: true, lead: name === lead })} role="group" aria-label=${text.panels[name]}
      .store=${store}></${tag}>`;
  };
  const panels = (names: Panel[], kind: string): Content =>
    names.length
      ? html`<div class="panels ${kind} ${names === above ? "leading" : ""}">${repeat(names, (name) => name, panel)}</div>`
      : nothing;

  const crowded = below.length > 0 || scene.runs.length > 1;
  const arrangement = crowded ? "first" : main.length === 3 && !isLesson(lesson) ? "trio" : "first roomy";
  const hasSide = view.controls.some((control) => control !== "playback" && control !== "verdict");
  return html`<div class="layout ${hasSide ? "with-side" : ""}">
    <div class="stage">
      ${isLesson(lesson) ? html`<downhill-lesson .store=${store}></downhill-lesson>` : nothing}
      ${panels(above, main.length ? arrangement : "second")}
      ${
        view.controls.includes("playback")
          ? html`<downhill-playback .store=${store}></downhill-playback>`
          : nothing
      }
      ${view.controls.includes("verdict") ? html`<downhill-verdict .store=${store}></downhill-verdict>` : nothing}
      ${panels(below, "second")}
    </div>
    ${hasSide ? html`<downhill-controls .store=${store}></downhill-controls>` : nothing}
  </div>`;
}

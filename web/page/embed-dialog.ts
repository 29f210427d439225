import { html, nothing, type TemplateResult } from "lit";
import { LabElement } from "../element/lab-element.ts";
import { isLesson, lessonScene } from "../lessons/index.ts";
import { LOCALES, type Text } from "../locales/index.ts";
import { type Attributes, writeAttributes } from "../scene/attributes.ts";
import { withValues } from "../scene/edits.ts";
import type { Values } from "../scene/fields.ts";
import { sceneToFile } from "../scene/file.ts";
import { sceneToPayload } from "../scene/link.ts";
import { CONTROLS, PANELS, type Scene } from "../scene/scene.ts";
import { button, checkbox, chips, labelled, select, textBox } from "../views/controls/inputs.ts";
import { embedAddress, isLocalFile } from "./address.ts";
import { type Dialog, download, openDialog, snippet } from "./dialog.ts";
import { dataUrl, offlinePage, tag } from "./export/markup.ts";
import { SCENE_FILE_NAME, sceneFileButton } from "./share-dialog.ts";

const IFRAME_HEIGHT = 760;

/** The author's choices, the two snippets that they make, and a preview of what readers will see. */
export class EmbedDialog {
  readonly #text: Text;
  readonly #dialog: Dialog;
  readonly #preview = new LabElement();
  #scene: Scene;
  /** The attributes that are not part of a scene. */
  #dress: Attributes = {};

  constructor(text: Text, scene: Scene) {
    this.#text = text;
    this.#scene = scene;
    this.#dialog = openDialog(text, text.site.embed, "wide");
    this.#update();
  }

  #set(values: Partial<Values>): void {
    this.#scene = withValues(this.#scene, values);
    this.#update();
  }

  #wear(name: string, value: string | undefined): void {
    this.#dress = { ...this.#dress, [name]: value };
    if (value === undefined) this.#preview.removeAttribute(name);
    else this.#preview.setAttribute(name, value);
    this.#update();
  }

  async #update(): Promise<void> {
    const [text, scene, dress] = [this.#text, this.#scene, this.#dress];
    const { site } = text;
    const payload = await sceneToPayload(scene);
    if (scene !== this.#scene || dress !== this.#dress) return;
    this.#preview.show(scene);

    const readable = writeAttributes(scene, isLesson(scene.lesson) ? lessonScene(scene.lesson) : undefined);
    const inline = readable ?? (payload === null ? null : { scene: payload });
    const script = tag("script", {
      src: isLocalFile() ? "downhill.js" : new URL("downhill.js", location.href).href,
    });
    const element = tag("downhill-lab", { ...(inline ?? { src: SCENE_FILE_NAME }), ...dress });
    const frame = {
      title: dress.caption ?? "Downhill",
      width: "100%",
      height: String(IFRAME_HEIGHT),
      frameborder: "0",
    };
    const saveOffline = async (): Promise<void> =>
      download(
        "downhill-scene.html",
        offlinePage({ ...(inline ?? { src: await dataUrl(await sceneToFile(scene)) }), ...dress }),
      );

    this.#dialog.show(html`${this.#choices()}
      <div class="columns">
        ${snippet(text, site.tag, `${script}\n${element}`)}
        ${
          payload === null
            ? html`<div class="row"><p class="grow">${site.needsFile}</p>${sceneFileButton(text, scene)}</div>`
            : snippet(
                text,
                site.iframe,
                tag("iframe", { src: embedAddress({ scene: payload, ...dress }), ...frame }),
              )
        }
      </div>
      ${isLocalFile() ? html`<p class="note">${site.localAddress}</p>` : nothing}
      <div class="row"><h3 class="grow">${site.preview}</h3>${button(site.offline, saveOffline)}</div>
      ${this.#preview}`);
  }

  #choices(): TemplateResult {
    const { site, panels } = this.#text;
    const { view } = this.#scene;
    const dress = this.#dress;
    const languages = Object.entries(LOCALES).map(
      ([code, { languageName }]) => [code, languageName] as const,
    );
    const picker = (name: string, label: string, choices: (readonly [string, string])[]): TemplateResult =>
      labelled(
        label,
        select(label, choices, dress[name] ?? "auto", (value) =>
          this.#wear(name, value === "auto" ? undefined : value),
        ),
      );
    const caption = textBox({
      label: site.caption,
      value: dress.caption ?? "",
      commit: (typed) => this.#wear("caption", typed || undefined),
    });

    return html`<div class="choices">
        <span>${site.panels}</span>${chips(site.panels, PANELS, panels, view.panels, (chosen) => this.#set({ panels: chosen }))}
        <span>${site.controls}</span>
        ${chips(site.controls, CONTROLS, site.controlNames, view.controls, (chosen) => this.#set({ controls: chosen }))}
      </div>
      <div class="row wrap">
        ${checkbox(site.lock, view.locked, (locked) => this.#set({ locked }))}
        ${checkbox(site.autoplay, dress.autoplay !== undefined, (on) => this.#wear("autoplay", on ? "" : undefined))}
        ${picker("theme", site.theme, Object.entries(site.themes))}
        ${picker("lang", site.language, [["auto", site.themes.auto], ...languages])} ${labelled(site.caption, caption)}
      </div>`;
  }
}

import { html, nothing, render } from "lit";
import { errorBanner } from "../element/banner.ts";
import { listenForInput } from "../element/input.ts";
import type { LabElement } from "../element/lab-element.ts";
import { firstScene, isLesson, LESSON_IDS, lessonScene } from "../lessons/index.ts";
import { chooseLanguage, type Language, LOCALES } from "../locales/index.ts";
import { SceneError } from "../scene/faults.ts";
import { sceneFromPayload } from "../scene/link.ts";
import type { Scene } from "../scene/scene.ts";
import { button, select } from "../views/controls/inputs.ts";
import { fragment } from "./address.ts";
import { EmbedDialog } from "./embed-dialog.ts";
import { openExportDialog } from "./export-dialog.ts";
import { openShareDialog } from "./share-dialog.ts";
import { restoreLanguage, restoreScene, saveLanguage, saveScene } from "./storage.ts";

/** The page around the element. It alone has the address, the storage and the page's keys. */
export class Site {
  readonly #header: HTMLElement;
  readonly #lab: LabElement;
  #language = chooseLanguage(navigator.languages);
  #error: unknown = null;
  #warnedOfStorage = false;

  constructor(header: HTMLElement, lab: LabElement) {
    this.#header = header;
    this.#lab = lab;
    this.#speak(this.#language);
    lab.begin(this.#firstScenes()).then(() => this.#render());
    listenForInput(document.documentElement, lab);

    lab.addEventListener("change", () => {
      this.#render();
      this.#save();
    });
    // The playhead is no edit, but a reload should still find it where it was.
    lab.addEventListener("finish", () => history.state && this.#save());
    addEventListener("hashchange", async () => {
      const scene = await this.#linkedScene().catch(this.#complain);
      if (scene) lab.show(scene);
    });
  }

  /** A link opens on top of the reader's own work, so that undo leads back to it. */
  async #firstScenes(): Promise<Scene[]> {
    const [language, saved, linked] = await Promise.all([
      restoreLanguage(),
      restoreScene().catch(this.#complain),
      this.#linkedScene().catch(this.#complain),
    ]);
    if (language) this.#speak(chooseLanguage([language]));
    const scenes = [saved, linked].filter((scene) => scene !== null);
    return scenes.length ? scenes : [firstScene()];
  }

  async #linkedScene(): Promise<Scene | null> {
    const [payload, lesson] = ["scene", "lesson"].map((name) => fragment().get(name));
    if (payload !== null) return sceneFromPayload(payload);
    if (isLesson(lesson)) return lessonScene(lesson);
    if (lesson !== null) throw new SceneError({ code: "damaged-scene" });
    return null;
  }

  #save(): void {
    saveScene(this.#lab.scene).catch(() => {
      if (!this.#warnedOfStorage) this.#complain(new SceneError({ code: "not-saved" }));
      this.#warnedOfStorage = true;
    });
  }

  readonly #complain = (error: unknown): null => {
    this.#error = error;
    this.#render();
    return null;
  };

  #speak(language: Language): void {
    this.#language = this.#lab.lang = document.documentElement.lang = language;
    document.title = LOCALES[language].site.title;
    this.#render();
  }

  #render(): void {
    const lab = this.#lab;
    const text = LOCALES[this.#language];
    const { site } = text;
    const { lesson } = lab.scene;
    const lessons = [
      ["", isLesson(lesson) ? site.freePlay : site.chooseLesson] as const,
      ...LESSON_IDS.map((id, index) => [id, `${index + 1}. ${text.lessons[id].title}`] as const),
    ];
    const switchTo = (language: Language) => (): void => {
      this.#speak(language);
      // Failing to remember a language loses no work.
      saveLanguage(language).catch(() => {});
    };
    const others = (Object.keys(LOCALES) as Language[]).filter((language) => language !== this.#language);

    const bar = html`<div class="bar">
        <h1>Downhill</h1>
        ${select(site.lesson, lessons, lesson ?? "", (id) => lab.show(isLesson(id) ? lessonScene(id) : firstScene()))}
        <div class="row">
          ${others.map(
            (language) =>
              html`<button type="button" class="quiet" lang=${language} @click=${switchTo(language)}>${LOCALES[language].languageName}</button>`,
          )}
          ${button(site.share, () => openShareDialog(text, lab.scene))} ${button(site.embed, () => new EmbedDialog(text, lab.scene))}
          ${button(site.export, () => openExportDialog(text, lab))}
        </div>
      </div>
      ${this.#error ? errorBanner(text, this.#error, () => this.#complain(null)) : nothing}`;
    render(bar, this.#header);
  }
}

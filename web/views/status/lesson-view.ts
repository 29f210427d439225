import { html, nothing } from "lit";
import { isLesson, LESSONS, lessonScene } from "../../lessons/index.ts";
import { type Text, wordFor } from "../../locales/index.ts";
import { sameSetup } from "../../scene/compare.ts";
import { formatField } from "../../scene/field-text.ts";
import type { Values } from "../../scene/fields.ts";
import type { LabelledField } from "../controls/field.ts";
import { button } from "../controls/inputs.ts";
import { isAtEnd } from "../timeline.ts";
import { type Content, View } from "../view.ts";

function describeValues(text: Text, values: Partial<Values>): string {
  if (values.degree) return text.degree(values.degree);
  const [name] = Object.keys(values) as LabelledField[];
  return text.fields[name] + text.colon + wordFor(text, name, formatField(values[name] ?? null));
}

/** A lesson's question and, once its run has been watched to the end, the answer. */
export class LessonView extends View {
  protected override readonly followsPlayhead = true;
  /** The lesson whose run has been watched to its end, so that its answer shows. It stays through later edits. */
  #answered: string | null = null;
  /** The lesson whose answer the presenter has asked for. */
  #told: string | null = null;

  /** Its words change with the first edit, and must not move a chart from under the pointer. */
  override shouldUpdate(): boolean {
    return super.shouldUpdate() && !(this.hasUpdated && this.snapshot.inGesture);
  }

  override render(): Content {
    const { scene, initialScene, result, text, actions, presenting } = this.snapshot;
    if (!isLesson(scene.lesson)) return nothing;
    const { title, question, answer } = text.lessons[scene.lesson];
    if (this.#told !== scene.lesson) this.#told = null;
    const original = lessonScene(scene.lesson);
    const beginning = initialScene?.lesson === scene.lesson ? initialScene : original;
    // Other names for the columns change no answer.
    const untouched = sameSetup(
      { ...original, data: { ...original.data, labels: scene.data.labels } },
      scene,
    );
    const ended = result?.runs.every((run, index) => isAtEnd(run, this.current?.states[index]));
    if (ended) this.#answered = scene.lesson;
    else if (this.#answered !== scene.lesson) this.#answered = null;

    const restart = (): void => {
      this.#answered = null;
      actions.load({ ...beginning, view: { ...scene.view, run: beginning.view.run, step: 0 } });
    };
    const words = html`<span class="words"><strong>${untouched ? text.answer : text.answerBeforeChanges}</strong>${answer}
      ${LESSONS[scene.lesson].tries?.map((values) => button(describeValues(text, values), () => this.set(values, { replay: true })))}
    </span>`;
    if (presenting) return this.#slide(scene.lesson, question, words);
    const waiting = scene.view.controls.includes("playback")
      ? text.answerFollows
      : button(text.playForAnswer, actions.play);
    return html`<div class="asking">
        <h2>${title}</h2>
        <p class="grow"><strong>${text.predictFirst}</strong>${question}</p>
      </div>
      <p class="answer ${this.#answered ? "" : "pending"}"><span class="reveal">${waiting}</span>${words}</p>
      <span class="restart ${sameSetup(beginning, scene) ? "unused" : ""}">${button(text.restartLesson, restart, "link")}</span>`;
  }

  /** Shows the answer on a slide. Returns whether it was hidden until now. */
  tell(): boolean {
    const before = this.#told;
    this.#told = this.snapshot.scene.lesson;
    this.refresh();
    return before !== this.#told;
  }

  /** On a slide the question is the title, until the teacher asks for the answer in its place. */
  #slide(lesson: string, question: string, answer: Content): Content {
    const { text } = this.snapshot;
    const told = this.#told === lesson;
    const toggle = (): void => {
      this.#told = told ? null : lesson;
      this.refresh();
    };
    return html`<div class="answer grow ${told ? "" : "pending"}"><h2 class="reveal">${question}</h2>${answer}</div>
      <button type="button" class="either" data-other=${told ? text.showAnswer : text.showQuestion} @click=${toggle}
        aria-label=${told ? text.showQuestion : text.showAnswer}><span>${told ? text.showQuestion : text.showAnswer}</span></button>`;
  }
}

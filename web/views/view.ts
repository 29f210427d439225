import {
  html,
  LitElement,
  nothing,
  type PropertyDeclarations,
  type PropertyValues,
  type TemplateResult,
} from "lit";
import type { Values } from "../scene/fields.ts";
import { withChoice } from "../scene/presets.ts";
import { chosenIndex } from "../scene/scene.ts";
import type { State } from "../solver/types.ts";
import type { EditOptions, Lab, Moment, RunResult, Task } from "./lab.ts";

export type Content = TemplateResult | string | typeof nothing | readonly Content[];

/** A part of the lab. Views render into the element's shadow root, and so share its one stylesheet. */
export class View extends LitElement {
  static override properties: PropertyDeclarations = {
    lab: { attribute: false },
    moment: { attribute: false },
    revision: { state: true },
  };

  declare lab: Lab;
  declare moment: Moment | null;
  declare revision: number;
  readonly #tasks = new Map<string, Task<unknown>>();

  /** Draws everything again, after a change that the lab does not carry. */
  readonly refresh = (): void => {
    this.revision = (this.revision ?? 0) + 1;
  };

  override createRenderRoot(): HTMLElement {
    return this;
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.refresh();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    for (const task of this.#tasks.values()) task.clear();
  }

  override async scheduleUpdate(): Promise<void> {
    await new Promise<void>((done) => {
      const render = (): void => {
        done();
        // A view inside another gets its lab from that one's rendering, and an old lab may hold freed handles.
        this.#outer?.performUpdate();
        this.performUpdate();
      };
      this.lab.actions.inTurn(render, "words");
    });
  }

  get #outer(): View | null {
    let node = this.parentElement;
    while (node && !(node instanceof View)) node = node.parentElement;
    return node;
  }

  override shouldUpdate(_changed: PropertyValues): boolean {
    return this.isConnected;
  }

  protected task<T>(name: string): Task<T> {
    if (!this.#tasks.has(name)) this.#tasks.set(name, this.lab.actions.task(this.refresh));
    return this.#tasks.get(name) as Task<T>;
  }

  protected get chosen(): number {
    return chosenIndex(this.lab.scene);
  }

  protected get run(): RunResult | undefined {
    return this.lab.result?.runs[this.chosen];
  }

  protected get state(): State | undefined {
    return this.moment?.states[this.chosen];
  }

  protected set(values: Partial<Values>, options?: EditOptions): void {
    this.lab.actions.edit((scene) => withChoice(scene, values), options);
  }

  /** A panel's title, its tools, and a sign of any work that it is waiting for. */
  protected heading(title: string, tools: Content = nothing): TemplateResult {
    const [busy] = [...this.#tasks.values()].flatMap(({ progress }) => progress ?? []);
    return html`<div class="heading">
      <h3>${title}</h3>
      ${busy === undefined ? nothing : html`<span class="busy">${this.lab.text.working} ${Math.floor(100 * busy)}%</span>`}
      <div class="tools">${tools}</div>
    </div>`;
  }
}

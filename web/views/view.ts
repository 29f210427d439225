import { LitElement, type nothing, type TemplateResult } from "lit";
import type { Values } from "../scene/fields.ts";
import { withChoice } from "../scene/presets.ts";
import { chosenIndex } from "../scene/scene.ts";
import { Task, type TaskOptions } from "../scheduler/task.ts";
import type { State } from "../solver/types.ts";
import type { EditOptions } from "./actions.ts";
import type { CurrentStep, RunResult, Snapshot } from "./snapshot.ts";
import type { Change, Store, Zoom } from "./store.ts";

export type Content = TemplateResult | string | typeof nothing | readonly Content[];

/** A part of the element. Views render into its shadow root, and so share its one stylesheet. */
export class View extends LitElement {
  /** Set once, before the view is connected. */
  declare store: Store;
  /** Whether it shows anything that moves with playback. */
  protected readonly followsPlayhead: boolean = false;
  /** The field that holds the area of its chart, if it zooms. */
  protected readonly zoomField?: Zoom;
  readonly #tasks = new Map<string, Task<unknown>>();

  /** Draws everything again, after a change to the view's own state. */
  readonly refresh = (): void => this.redraw("snapshot");

  readonly #storeChanged = (change: Change): void => {
    if (change === "snapshot" || change === this.zoomField) this.redraw("snapshot");
    else if (change === "playhead" && this.followsPlayhead) this.redraw(change);
  };

  override createRenderRoot(): HTMLElement {
    return this;
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.store.listeners.add(this.#storeChanged);
    this.refresh();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.store.listeners.delete(this.#storeChanged);
    for (const task of this.#tasks.values()) task.clear();
  }

  /** Renders when the scheduler has time, which may be some frames later. */
  override scheduleUpdate(): Promise<void> {
    return new Promise((done) =>
      this.store.tasks.scheduler.draw(() => {
        done();
        this.performUpdate();
      }, "text"),
    );
  }

  override shouldUpdate(): boolean {
    return this.isConnected;
  }

  protected redraw(_change: Change): void {
    this.requestUpdate();
  }

  /** The view's task of this name. Its progress redraws the view, and it stops when the view is removed. */
  protected task<T>(name: string, options?: TaskOptions): Task<T> {
    if (!this.#tasks.has(name))
      this.#tasks.set(name, new Task(this.store.tasks, { ...options, onChange: this.refresh }));
    return this.#tasks.get(name) as Task<T>;
  }

  protected get snapshot(): Snapshot {
    return this.store.snapshot;
  }

  protected get current(): CurrentStep | null {
    return this.store.playhead.current;
  }

  /** The index of the run that the controls, the verdict and the worked step are about. */
  protected get chosen(): number {
    return chosenIndex(this.snapshot.scene);
  }

  protected get run(): RunResult | undefined {
    return this.snapshot.result?.runs[this.chosen];
  }

  protected get state(): State | undefined {
    return this.current?.states[this.chosen];
  }

  protected set(values: Partial<Values>, options?: EditOptions): void {
    this.snapshot.actions.edit((scene) => withChoice(scene, values), options);
  }

  /** Resolves once a change to the view's own state is on the page. */
  protected rendered(): Promise<unknown> {
    this.requestUpdate();
    return this.updateComplete;
  }

  /** How far along the first task is that is still under way. */
  protected get progress(): number | undefined {
    return [...this.#tasks.values()].flatMap(({ progress }) => progress ?? [])[0];
  }
}

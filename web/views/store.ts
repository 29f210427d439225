import { sameKey, type TaskQueue } from "../scheduler/task.ts";
import type { Playhead, Snapshot } from "./snapshot.ts";

/** "playhead" means that nothing else has changed, as in most frames of playback. */
export type Change = "snapshot" | "playhead";

/** The one place that an element's views read from. A view that draws late still draws what is current. */
export class Store {
  snapshot: Snapshot;
  playhead: Playhead;
  /** Where views run their jobs. */
  readonly tasks: TaskQueue;
  readonly listeners = new Set<(change: Change) => void>();

  constructor(snapshot: Snapshot, playhead: Playhead, tasks: TaskQueue) {
    this.snapshot = snapshot;
    this.playhead = playhead;
    this.tasks = tasks;
  }

  publish(snapshot: Snapshot, playhead: Playhead): void {
    const same = (a: object, b: object): boolean => sameKey(Object.values(a), Object.values(b));
    const change = !same(snapshot, this.snapshot) ? "snapshot" : !same(playhead, this.playhead) && "playhead";
    if (!change) return;
    this.snapshot = snapshot;
    this.playhead = playhead;
    for (const listener of this.listeners) listener(change);
  }
}

import { sameKey, type TaskQueue } from "../scheduler/task.ts";
import type { Playhead, Snapshot } from "./snapshot.ts";

const ZOOMS = ["zoom", "landscapeZoom"] as const;
export type Zoom = (typeof ZOOMS)[number];

/** Any but "snapshot" means that nothing else has changed, as in most frames of playback, or of a pan. */
export type Change = "snapshot" | "playhead" | Zoom;

const same = (a: object, b: object): boolean => sameKey(Object.values(a), Object.values(b));

function changeBetween(before: Snapshot, after: Snapshot): Change | false {
  if (same(before, after)) return false;
  const [{ scene }, { scene: next }] = [before, after];
  const onlyView = same({ ...before, scene: next }, after) && same({ ...scene, view: next.view }, next);
  return (
    (onlyView && ZOOMS.find((zoom) => same({ ...scene.view, [zoom]: next.view[zoom] }, next.view))) ||
    "snapshot"
  );
}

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
    const changed = changeBetween(this.snapshot, snapshot);
    const moved = changed !== "snapshot" && !same(playhead, this.playhead) && "playhead";
    this.snapshot = snapshot;
    this.playhead = playhead;
    for (const change of [changed, moved] as const)
      for (const listener of this.listeners) if (change) listener(change);
  }
}

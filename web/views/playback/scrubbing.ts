/** What the cost chart and the plain slider share as scrubbers. */
import { chosenIndex } from "../../scene/scene.ts";
import { formatCost, formatCount, formatShort } from "../numbers.ts";
import { arrowOf } from "../plot/pointer.ts";
import type { Store } from "../store.ts";
import { fromPaced, type Timeline, timelineOf, toPaced } from "../timeline.ts";

/** An arrow key moves this share of the scrubber, and at least one step. */
const KEY_SHARE = 0.02;

export type Extent = Pick<Timeline, "end" | "ticksPerPass">;

export const extentOf = ({ snapshot: { result, scene } }: Store): Extent =>
  result ? timelineOf(result, scene.view) : { end: 0, ticksPerPass: null };

/** In a race by epochs, a tick is no step of most of the runs. */
export const formatPlace = (ticks: number, { ticksPerPass }: Extent): string =>
  ticksPerPass ? formatShort(Number((ticks / ticksPerPass).toFixed(2)), 15) : formatCount(ticks);

/** For screen readers. It holds still in playback, or they would read it out without end. */
export function scrubberValue(store: Store): { now: number; max: number; text: string } {
  const { text, scene } = store.snapshot;
  const { tick, playing, current } = store.playhead;
  const extent = extentOf(store);
  if (playing) return { now: 0, max: extent.end, text: text.playing };
  const place = (extent.ticksPerPass ? text.passOf : text.stepOf)(
    formatPlace(tick, extent),
    formatPlace(extent.end, extent),
  );
  const state = current?.states[chosenIndex(scene)];
  const costs = [
    state && `${text.cost} ${formatCost(state.cost)}`,
    state?.heldOutCost != null && `${text.heldOut} ${formatCost(state.heldOutCost)}`,
  ];
  return { now: tick, max: extent.end, text: [place, ...costs].filter(Boolean).join(text.comma) };
}

/** Returns whether the key was used. */
export function scrubByKey(store: Store, event: KeyboardEvent): boolean {
  const { tick } = store.playhead;
  const [right, up] = arrowOf(event) ?? [0, 0];
  const stride = Math.max(
    1,
    Math.round(fromPaced(toPaced(tick) + KEY_SHARE * toPaced(extentOf(store).end)) - tick),
  );
  const to = right || up ? tick + (right + up) * stride : { Home: 0, End: Infinity }[event.key];
  if (to !== undefined) store.snapshot.actions.seek(to);
  return to !== undefined;
}

/** Edits to single points that the chart and the table both offer. */
import { removePoint, toggleHeldOut } from "../scene/points.ts";
import type { Snapshot } from "./snapshot.ts";

/** Whether points can be added and moved on the fit chart. */
export const canEditPoints = ({ scene }: Snapshot): boolean =>
  !scene.view.locked && scene.data.x.length === 1;

export function deletePoint({ actions, text }: Snapshot, row: number): void {
  actions.editData((data) => removePoint(data, row), { replay: true });
  actions.select(null);
  actions.announce(text.pointDeleted);
}

export function holdOutPoint({ actions }: Snapshot, row: number): void {
  actions.editData((data) => toggleHeldOut(data, row), { replay: true });
}

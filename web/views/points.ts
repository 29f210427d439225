/** Edits to single points that the chart and the table both offer. */
import { removePoint, toggleHeldOut } from "../scene/points.ts";
import { isSecondClick } from "./double-click.ts";
import type { Lab } from "./lab.ts";

/** Whether points can be added and moved on the fit chart. */
export const canEditPoints = ({ scene }: Lab): boolean => !scene.view.locked && scene.data.x.length === 1;

export function deletePoint({ actions, text }: Lab, row: number): void {
  // In the table, the next row has by then slid under the same button.
  if (isSecondClick()) return;
  actions.editData((data) => removePoint(data, row), { replay: true });
  actions.select(null);
  actions.announce(text.pointDeleted);
}

export function holdOutPoint({ actions }: Lab, row: number): void {
  actions.editData((data) => toggleHeldOut(data, row), { replay: true });
}

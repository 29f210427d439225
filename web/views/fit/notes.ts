import { parameterCount } from "../../scene/scene.ts";
import { termNames } from "../notation.ts";
import { formatCount } from "../numbers.ts";
import { sampleNote } from "../sample-note.ts";
import type { Snapshot } from "../snapshot.ts";
import { sampleSize } from "./agreement-picture.ts";

/** Why the data does not settle every parameter, where it does not. */
function undetermined({ result, text }: Snapshot): string {
  if (!result?.best.dependent.length) return "";
  const { scene, best } = result;
  const { dependent, rowsUsed, rank } = best;
  if (rowsUsed === 1) return text.onePoint;
  if (scene.data.x.length === 1 && rank <= Number(scene.model.intercept)) return text.allXEqual;
  const names = termNames(scene, text);
  const listed = dependent.map((index) => names[index]).join(", ");
  return rowsUsed < parameterCount(scene) ? text.tooFewPoints(listed) : text.dependentTerms(listed);
}

/** What a reader should know about this data to read the chart rightly. */
export function notesOn(snapshot: Snapshot): string {
  const { scene, text, estimate } = snapshot;
  const { x, y, labels } = scene.data;
  return [
    undetermined(snapshot),
    estimate ? sampleNote(text, estimate.sample) : "",
    !estimate && x.length > 1 && y.length > sampleSize(scene)
      ? text.sampleShown(formatCount(sampleSize(scene)))
      : "",
    labels.some(({ kind }) => kind === "date") ? text.datesAreDays : "",
  ]
    .filter(Boolean)
    .join(" ");
}

import type { Text } from "../../locales/index.ts";
import type { Data, Model } from "../../scene/scene.ts";
import type { Optimum, Settings, Space, WorkedStep } from "../../solver/types.ts";
import { parameterNames } from "../notation.ts";
import type { Snapshot } from "../snapshot.ts";
import { LETTERS, type Letters } from "./symbols.ts";

/** A step's numbers, with all that is needed to name them. */
export interface Example {
  readonly worked: WorkedStep;
  readonly settings: Settings;
  readonly data: Data;
  readonly model: Model;
  readonly best: Optimum;
  readonly text: Text;
  readonly letters: Letters;
  /** Of the parameters. */
  names(space: Space): string[];
}

/** Null while the step on hand is still that of another model. */
export function exampleOf(
  { result, scene, text }: Snapshot,
  run: number,
  worked?: WorkedStep | null,
): Example | null {
  if (!result?.runs[run] || !worked) return null;
  const { best } = result;
  const { data, model } = result.scene;
  if (worked.before.length !== best.names.length || worked.features.length !== data.x.length) return null;
  const { settings } = result.runs[run];
  const names = (space: Space): string[] => parameterNames(best, scene, space);
  return { worked, settings, data, model, best, text, letters: LETTERS[scene.view.notation], names };
}

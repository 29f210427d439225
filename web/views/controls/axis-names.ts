import { makeLabels } from "../../scene/data.ts";
import type { Data } from "../../scene/scene.ts";
import { localLabels } from "../column-names.ts";
import type { Snapshot } from "../snapshot.ts";
import type { Content } from "../view.ts";
import { labelled } from "./inputs.ts";
import { textBox } from "./text-box.ts";

/** A box for the name of each column, as the axes and the equation show it. */
export function axisNames({ scene, text, actions }: Snapshot): Content {
  const features = scene.data.x.length;
  const renamed = (data: Data, column: number, name: string): Data => {
    // From the names as they are shown, so that the others stay in the reader's language.
    const labels = localLabels(data.labels, text).map((label, index) =>
      index === column ? { ...label, name } : label,
    );
    return { ...data, labels: makeLabels(data.x.length, labels) };
  };
  return localLabels(scene.data.labels, text).map(({ name }, column) => {
    const label = text.nameOf(makeLabels(features, [])[column].name);
    const commit = (typed: string): void =>
      actions.edit((current) =>
        typed.trim() === name ? current : { ...current, data: renamed(current.data, column, typed.trim()) },
      );
    return labelled(label, textBox({ label, value: name, commit }));
  });
}

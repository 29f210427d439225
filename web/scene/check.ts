/** Checks on the shape of a scene from outside. `path` names a part as messages do: "model", "runs[1]", or "" for the scene. */
import { SceneError } from "./faults.ts";

export function checkField(allowed: boolean, path: string, value: unknown): void {
  if (!allowed) throw new SceneError({ code: "bad-field", field: path, value });
}

/** Ignoring a field that is misspelt, or from a newer version, would show another scene than was meant. */
export function checkKnownFields(part: unknown, known: readonly string[], path: string): void {
  checkField(typeof part === "object" && part !== null && !Array.isArray(part), path || "scene", part);
  const unknown = Object.keys(part as object).find((name) => !known.includes(name));
  if (unknown !== undefined)
    throw new SceneError({ code: "unknown-field", field: path ? `${path}.${unknown}` : unknown });
}

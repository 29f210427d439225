/** Why a scene could not be opened, changed or kept. The locales put these into words. */
export type SceneFault =
  | { code: "no-wasm" }
  | { code: "not-saved" }
  | { code: "not-a-number" | "not-a-date" | "ambiguous-comma"; value: string }
  | { code: "damaged-scene" }
  | { code: "newer-scene"; version: number }
  | { code: "unknown-field"; field: string }
  /** For the parts of a scene that have no rule in the table of fields. */
  | { code: "bad-field"; field: string; value: unknown }
  | { code: "bad-points"; field: string; value: string }
  | { code: "missing"; field: string }
  | { code: "no-column"; value: string; columns: string[] }
  | { code: "failed-src"; value: string; reason: string };

export class SceneError extends Error {
  readonly fault: SceneFault;

  constructor(fault: SceneFault) {
    super(fault.code);
    this.name = "SceneError";
    this.fault = fault;
  }
}

import type { Estimate, Snapshot } from "../snapshot.ts";

export type BestFit = Pick<Estimate, "scene" | "position" | "predict">;

/** The best fit or, until that is known, its estimate. */
export const shownFit = ({ result, estimate }: Snapshot): BestFit | null =>
  result ? { scene: result.scene, position: result.best.position, predict: result.predict } : estimate;

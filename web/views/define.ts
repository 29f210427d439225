import { ControlsView } from "./controls/controls-view.ts";
import { GeneratorView } from "./controls/generator.ts";
import { PredictionView } from "./controls/prediction.ts";
import { CostView } from "./cost/cost-view.ts";
import { FitView } from "./fit/fit-view.ts";
import { ImportView } from "./import/import-view.ts";
import { LandscapeView } from "./landscape/landscape-view.ts";
import { PlaybackView } from "./playback/playback-view.ts";
import { LessonView } from "./status/lesson-view.ts";
import { RaceView } from "./status/race-view.ts";
import { VerdictView } from "./status/verdict-view.ts";
import { NextStepView } from "./step/next-step-view.ts";
import { StepView } from "./step/step-view.ts";
import { SurfaceView } from "./surface/surface-view.ts";
import { SweepView } from "./sweep-view.ts";
import { TableView } from "./table/table-view.ts";

const VIEWS = {
  fit: FitView,
  landscape: LandscapeView,
  cost: CostView,
  table: TableView,
  step: StepView,
  "next-step": NextStepView,
  sweep: SweepView,
  surface: SurfaceView,
  controls: ControlsView,
  generator: GeneratorView,
  prediction: PredictionView,
  playback: PlaybackView,
  verdict: VerdictView,
  race: RaceView,
  lesson: LessonView,
  import: ImportView,
};

export function defineViews(): void {
  for (const [name, view] of Object.entries(VIEWS)) customElements.define(`downhill-${name}`, view);
}

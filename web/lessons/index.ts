/** A lesson is a scene here and its text in the locales. The tests run each one and check what its text claims. */
import { makeScene, type SceneParts } from "../scene/edits.ts";
import type { Values } from "../scene/fields.ts";
import { asPresets } from "../scene/presets.ts";
import type { Data, Scene } from "../scene/scene.ts";
import { arch, flats, housePrices, noisyLine, oneOutlier, tutorialPoints } from "./points.ts";

interface Lesson extends SceneParts {
  readonly data: Data;
  /** Changes that the answer offers as buttons, one field each. */
  readonly tries?: readonly Partial<Values>[];
}

const houseRun = { scaling: "none", start: [7, 7], rate: 1e-8, stopRule: "step" } as const;
/** Unscaled, and from a line that slopes the wrong way, so that the path bends. */
const bendingRun = { scaling: "none", rate: 0.05, start: [350, -100] } as const;
/** On a phone, the panel that is named first is the one beside Play. */
const aboutThePath = { panels: ["landscape", "fit", "cost"] } as const;
const sampledRun = { rate: 0.1, maxSteps: 300 } as const;

const lessons = {
  "one-weight": {
    data: tutorialPoints,
    view: aboutThePath,
    model: { intercept: false },
    runs: [
      { scaling: "none", start: [10], rate: 0.01, maxSteps: 10_000, stopRule: "step", stopTolerance: 1e-5 },
    ],
  },
  "slope-intercept": { data: tutorialPoints, runs: [bendingRun], view: aboutThePath },
  "houses-batch": {
    data: housePrices,
    runs: [{ ...houseRun, stopTolerance: 1e-5 }],
    view: { notation: "theta" },
  },
  "houses-stochastic": {
    data: housePrices,
    // The usual listing compares the step, divided by the 7 rows, with 1e-5.
    runs: [{ ...houseRun, batchSize: 1, sampling: "replace", stopTolerance: 7e-5 }],
    view: { notation: "theta" },
  },
  scaling: {
    view: aboutThePath,
    data: housePrices,
    runs: [
      { scaling: "none", rate: 1.6e-5, maxSteps: 1_000_000 },
      { scaling: "standardize", rate: 0.3 },
    ],
    tries: [{ space: "scaled" }, { space: "raw" }],
  },
  "learning-rate": {
    view: { panels: ["cost", "fit", "landscape"] },
    data: tutorialPoints,
    runs: [0.01, 0.5, 2.05].map((rate) => ({ rate, maxSteps: 150 })),
  },
  "batch-size": {
    view: aboutThePath,
    data: noisyLine,
    runs: [{ ...sampledRun, batchSize: 1 }, { ...sampledRun, batchSize: 8 }, sampledRun],
    tries: [{ raceBy: "passes" }],
  },
  momentum: {
    view: aboutThePath,
    data: tutorialPoints,
    runs: [
      { ...bendingRun, rate: 0.03 },
      { ...bendingRun, rate: 0.03, method: "momentum" },
      { ...bendingRun, rate: 10, method: "adam" },
    ],
  },
  outlier: { data: oneOutlier, tries: [{ loss: "huber" }, { loss: "absolute" }, { loss: "squared" }] },
  overfitting: {
    data: arch,
    model: { degree: 7 },
    runs: [{ method: "nesterov" }],
    view: { panels: ["fit", "cost"] },
    tries: [{ ridge: 0.1 }, { ridge: 0 }, { degree: 2 }],
  },
  features: { data: flats, view: { ...aboutThePath, pair: [1, 2] } },
} satisfies Record<string, Lesson>;

export type LessonId = keyof typeof lessons;

export const LESSONS: Readonly<Record<LessonId, Lesson>> = lessons;
export const LESSON_IDS = Object.keys(LESSONS) as LessonId[];

export const isLesson = (id: string | null): id is LessonId => id !== null && Object.hasOwn(LESSONS, id);

const scenes = new Map<LessonId, Scene>();

export function lessonScene(id: LessonId): Scene {
  const scene = scenes.get(id) ?? asPresets(makeScene(LESSONS[id].data, { ...LESSONS[id], lesson: id }));
  scenes.set(id, scene);
  return scene;
}

/** What the site opens on. Its rate is near the stable limit, so that each of the first steps is plain to see. */
export const firstScene = (): Scene =>
  asPresets(makeScene(tutorialPoints, { runs: [{ scaling: "none", rate: 0.29, start: [420, -150] }] }));

/** The lesson of this id or, for any other, the opening scene. */
export const builtInScene = (id: string | null): Scene => (isLesson(id) ? lessonScene(id) : firstScene());

import type { SceneFault } from "../../scene/faults.ts";
import { describeFault, show } from "../../solver/error.ts";
import type { Word } from "../../solver/rules.ts";
import { importing } from "./import.ts";
import { stepAndTable } from "./step.ts";

function sceneFault(fault: SceneFault): string {
  switch (fault.code) {
    case "no-wasm":
      return "Downhill needs WebAssembly, which is blocked here or is too old in this browser. A Content Security Policy must allow 'wasm-unsafe-eval' in script-src.";
    case "not-saved":
      return "Your latest work could not be saved: this browser refuses to store it, or has no room. To keep it, choose Export and then Scene file.";
    case "not-a-number":
      return `"${fault.value}" is not a number.`;
    case "not-a-date":
      return `"${fault.value}" is not a date such as 2024-03-31.`;
    case "ambiguous-comma":
      return `The comma in "${fault.value}" could mark thousands or decimals. Leave it out, or write a point.`;
    case "damaged-scene":
      return "This link or scene file is damaged or incomplete. Ask for it again, and copy all of it.";
    case "newer-scene":
      return `This scene was saved in format ${fault.version}, by a newer Downhill. Open it there.`;
    case "unknown-field":
      return `A scene has no field named ${show(fault.field)}. It may be misspelt, or come from a newer Downhill.`;
    case "bad-field":
      return `The scene's field ${show(fault.field)} cannot be ${show(fault.value)}.`;
    case "bad-points":
      return `${fault.field}: "${fault.value}" cannot be read. Write points as in points="1,2 2,4 3,7", and lists as in x="1 2 3".`;
    case "missing":
      return `The attribute ${fault.field} is missing: x and y go together.`;
    case "no-column":
      return `There is no numeric column "${fault.value}". The file has: ${fault.columns.join(", ")}.`;
    case "failed-src":
      return `src: "${fault.value}" could not be loaded (${fault.reason}).`;
  }
}

export const en = {
  languageName: "English",
  comma: ", ",
  colon: ": ",
  sentences: (...parts: string[]): string => parts.filter(Boolean).join(" "),

  solverFault: describeFault,
  sceneFault,
  unexpected: (message: string): string => `Something went wrong: ${message}`,
  notApplied: "It was not applied.",
  working: "Working…",
  cancel: "Cancel",
  cancelled: "Cancelled before the answer was found.",
  cancelledAt: (step: string): string => `Cancelled at step ${step}.`,
  resume: "Continue",
  dismiss: "Dismiss",

  panels: {
    fit: "Fit",
    landscape: "Landscape",
    cost: "Cost",
    table: "Table",
    step: "Worked step",
    sweep: "Rate sweep",
    surface: "3-D",
  },
  fields: {
    intercept: "Intercept",
    degree: "Shape",
    loss: "Loss",
    delta: "Huber δ",
    ridge: "Ridge λ",
    scaling: "Scaling",
    method: "Method",
    batchSize: "Batch size",
    sampling: "Sampling",
    seed: "Seed",
    rate: "Learning rate",
    schedule: "Schedule",
    decay: "Decay",
    momentum: "Momentum μ",
    beta1: "β₁",
    beta2: "β₂",
    epsilon: "ε",
    start: "Start",
    stopRule: "Stop when",
    stopTolerance: "Tolerance",
    maxSteps: "Step limit",
    notation: "Notation",
    residuals: "Residuals",
    arrows: "Gradient and step arrows",
    space: "Coordinates",
    raceBy: "Race by",
    speed: "Speed",
  },
  words: {
    loss: { squared: "Squared", absolute: "Absolute", huber: "Huber" },
    scaling: { standardize: "Standardized", none: "Unscaled", whiten: "Whitened" },
    method: {
      plain: "Plain descent",
      "line-search": "Exact line search",
      momentum: "Momentum",
      nesterov: "Nesterov",
      adagrad: "AdaGrad",
      rmsprop: "RMSProp",
      adam: "Adam",
    } satisfies Record<Word<"method">, string>,
    sampling: { shuffle: "Shuffle each pass", replace: "With replacement" },
    schedule: {
      auto: "auto",
      constant: "Constant",
      "inverse-time": "Inverse time",
      exponential: "Exponential",
      cosine: "Cosine",
    },
    stopRule: {
      optimum: "At the best fit",
      step: "Steps are small",
      gradient: "Gradient is small",
      never: "Never",
    },
    notation: { wb: "w and b", theta: "θ₀ and θ₁" },
    residuals: { lines: "Lines", squares: "Squares", none: "Hidden" },
    space: { raw: "Raw", scaled: "Scaled", whitened: "Whitened" },
    raceBy: { steps: "Steps", passes: "Passes" },
  },
  automatic: (chosen: string): string => `auto: ${chosen}`,

  // The controls
  data: "Data",
  pointCount: (count: number, written: string): string => `${written} ${count === 1 ? "point" : "points"}`,
  leftOutCount: (count: string): string => `${count} left out`,
  heldOutCount: (count: string): string => `${count} held out`,
  undo: "Undo",
  redo: "Redo",
  openFile: "Open…",
  paste: "Paste…",
  clear: "Clear",
  generate: "Generate points",
  recipe: { shape: "Pattern", count: "Count", noise: "Noise", seed: "Seed" },
  shapes: { line: "Line", curve: "Curve", outliers: "Line with outliers" },
  makePoints: "Generate",
  predict: "Predict",
  model: "Model",
  degree: (degree: number): string => (degree === 1 ? "Straight line" : `Degree ${degree}`),
  unstableAbove: (limit: string): string => `Unstable above ${limit}`,
  lineSearchRate: "Line search finds its own rate at every step.",
  show: "Show",
  more: "More settings",
  allRows: "all rows",
  runs: "Runs",
  run: (number: number): string => `Run ${number}`,
  addRun: "Race another run",
  removeRun: "Remove this run",
  rivals: {
    same: (run: number, twin: number): string =>
      `Run ${run} is the same as run ${twin}. Pick what differs, or change any setting.`,
    label: "What differs",
    faster: "Rate × 3",
    slower: "Rate ÷ 3",
    oneRow: "One row a step",
    allRows: "All rows",
  },

  // Playback
  play: "Play",
  pause: "Pause",
  playing: "Playing",
  reset: "Back to the start",
  stepBack: "Step back",
  stepForward: "Step forward",
  skipToEnd: "Skip to the end",
  scrubber: "Position in the run",
  step: "Step",
  stepOf: (step: string, last: string): string => `Step ${step} of ${last}`,
  passes: "Passes",
  passOf: (pass: string, last: string): string => `Pass ${pass} of ${last}`,
  notAStep: (typed: string): string => `"${typed}" is not a number of 0 or more.`,

  // The fit
  now: "Now",
  bestFit: "Best fit",
  r2: (value: string, centred: boolean): string => `${centred ? "R²" : "uncentred R²"} = ${value}`,
  perfectFit: "perfect prediction",
  actual: (name: string): string => `Actual ${name}`,
  predicted: (name: string): string => `Predicted ${name}`,
  lineBelow: "The line is below",
  lineAbove: "The line is above",
  fitHint: "Click to add · drag to move · select to delete",
  fitAlternative: (count: string, name: string, equation: string): string =>
    `Chart of ${count} points and the fit. ${name}: ${equation}`,
  fitKeys:
    "Arrows choose a point, Shift+arrows move it. Enter adds, Delete removes, H holds out, Esc lets go. + − 0 zoom.",
  fitKeysLocked: "Arrows choose a point, Shift+arrows pan. + − 0 zoom.",
  zoomIn: "Zoom in",
  zoomOut: "Zoom out",
  fitToData: "Fit to data",
  point: (number: number): string => `Point ${number}`,
  delete: "Delete",
  pointDeleted: "Point deleted",
  holdOut: "Hold out",
  putBack: "Put back",
  noPoints: "There are no points to fit yet.",
  noResultYet: "There is no result to show yet.",
  noPointsClick: "Click here to add a point, or drop a file.",
  onePoint: "One point is not enough to settle a line: many pass through it. Add another.",
  allXEqual:
    "All the points have the same x, so they say nothing about the slope. The best fit takes it as 0.",
  tooFewPoints: (terms: string): string =>
    `There are more terms than points, so many fits are equally good. The best fit gives 0 to ${terms}.`,
  dependentTerms: (terms: string): string =>
    `The best fit gives 0 to ${terms}: being constant, or determined by earlier terms, that adds nothing.`,
  sampleShown: (count: string): string => `The chart shows ${count} of the rows; the fit uses them all.`,
  sampleFit: "Sample's fit",
  sampleBest: "sample's best",
  estimatedFrom: (rows: string): string => `Estimated from ${rows} rows`,
  fromSample: (rows: string, total: string): string =>
    `From a sample of ${rows} of the ${total} rows; refining…`,
  datesAreDays: "Dates count in days.",

  // The landscape, the cost, the sweep and the bowl
  start: "start",
  best: "best",
  gradient: "gradient",
  nextStep: "next step",
  tangent: "tangent",
  costJ: "Cost J",
  logScale: "(log scale)",
  heldOut: "held out",
  weightOf: (term: string): string => `Weight of ${term}`,
  acrossAxis: "Parameter across",
  upAxis: "Parameter up",
  othersHeld: "The others are held at their best values.",
  pathFloats: "The path lies above the surface until they get there.",
  landscapeAlternative: (start: string, best: string): string =>
    `Map of the cost. The path starts at ${start}. The lowest point is at ${best}.`,
  landscapeKeys: "Arrows move the start.",
  costAlternative: (first: string, last: string, steps: string, best: string): string =>
    `Cost by step: from ${first} to ${last} in ${steps} steps. The best cost is ${best}.`,
  costAfter: (steps: string): string => `Cost after ${steps} steps`,
  yourRate: "your rate",
  sweepHint: "Click to take a rate",
  sweepKeys: "Arrows take the next rate.",
  sweepAlternative: (rate: string, cost: string): string =>
    `Final cost against learning rate. It is lowest, ${cost}, at a rate of ${rate}.`,
  surfaceHint: "Drag to turn",
  surfaceKeys: "Arrows turn and tilt the surface.",
  surfaceAlternative:
    "The cost as a bowl over two parameters, with the path running down to its lowest point.",
  surfaceNeedsTwo: "A surface needs two parameters. Turn on the intercept.",
  turnLeft: "Turn left",
  turnRight: "Turn right",

  ...stepAndTable,

  // The verdict
  invitation: "Press Play to watch the line find the best fit, or drag a point.",
  invitationLocked: "Descent starts here and works its way down to the best fit.",
  verdicts: {
    running: "Running",
    converged: "Converged",
    "stopped-early": "Stopped early",
    hovering: "Hovering",
    diverged: "Diverged",
    "out-of-steps": "Out of steps",
  },
  outcome: "Verdict",
  raceResults: "Race results",
  convergedAfter: (count: number, written: string): string =>
    `It reached the best fit in ${written} ${count === 1 ? "step" : "steps"}.`,
  nearSince: (step: string): string => `Its cost stayed within 1% of the best from about step ${step}.`,
  startedAtBest: "It starts on the best fit.",
  noStepToTake: "There is no step to take.",
  wentOn: (steps: string): string => `The run went on to step ${steps}.`,
  costAbove: (percent: string): string => `The cost is ${percent}% above the best.`,
  costAndBest: (cost: string, best: string): string => `The cost is ${cost}, and the best is ${best}.`,
  costGrew: "The cost rose instead of falling.",
  unstable: (rate: string, limit: string): string => `The rate ${rate} is past the stable limit of ${limit}.`,
  causes: {
    "lucky-batch": "The rows that it drew last happened to give a tiny step, and that stopped it.",
    "fast-decay": "The learning rate decays to almost nothing before it gets there.",
    "large-rate": "The steps are too large for this data.",
    noise: "Each batch pulls its own way, so it circles the best fit.",
    "fixed-rate": "Its steps do not shrink, so it keeps overshooting the best fit.",
    unscaled: "x is not scaled, so the valley is long and flat.",
    "alike-terms": "The terms are much alike, so the valley is long and flat.",
    "loose-rule": "The stop rule fired while there was still some way to go.",
    "small-rate": "The learning rate is far smaller than it could be.",
    "few-steps": "It needs more steps.",
  },
  cureChanges: (settings: string): string => `Changes: ${settings}`,
  findingCure: "Looking for a cure…",
  whiten: "Whiten the terms",
  standardizeAndWhiten: "Standardize x, and whiten",
  whitenedForYou:
    "The terms were whitened for you. Even standardized, they are so alike that descent would crawl. The best fit is the same.",
  cures: {
    whiten: "Whiten the terms",
    standardize: "Standardize x",
    keepGoing: "Keep going",
    automaticRate: "Use the automatic rate",
    allRows: "Use all rows",
    defaults: "Use the default settings",
    exact: "Show the exact fit",
  },
  whyQuestion: "Why?",
  why: {
    converged: "The run was compared with the exact answer, which is worked out directly, and they agree.",
    step: (tolerance: string): string =>
      `It stopped because no parameter moved by ${tolerance} in a step. Small steps can mean a small rate or a flat valley; they do not prove that the bottom is near.`,
    gradient: (tolerance: string): string =>
      `It stopped because the gradient fell below ${tolerance}. On a flat valley floor that happens far from the bottom.`,
    stepLimit: (limit: string): string => `It used all of its ${limit} steps.`,
    stability: (limit: string, rate: string): string =>
      `Above a rate of ${limit}, each step overshoots the steepest wall by more than the last. This run's rate is ${rate}.`,
    bestRate: (rate: string): string => `The quickest rate here is about ${rate}.`,
    bowl: (condition: string): string =>
      `The condition number is ${condition}: the landscape is a round bowl, and downhill points nearly at the bottom.`,
    valley: (condition: string): string =>
      `The condition number is ${condition}: the valley curves that many times more sharply across than along. The walls limit the rate, so progress along the floor is slow.`,
    forecast: (count: number, steps: string): string =>
      `At this rate, shrinking the error a millionfold takes ${count === 1 ? "one step" : `about ${steps} steps`}.`,
    noise: (floor: string): string =>
      `At a constant rate, sampling noise keeps the cost about ${floor} above the best. A larger batch or a decaying rate lowers that floor.`,
    corners:
      "The absolute loss has corners: its gradient stays large right up to the bottom, so the rate must shrink instead.",
    flat: "The valley has a level floor, and every point on it fits equally well.",
    halfAlone: "J is half the mean squared error.",
    convergedInCost:
      "The run's cost agrees with the lowest cost, which is worked out directly. Under this loss several fits can be equally good, so the run's need not be the dashed one.",
    convergedOnOne:
      "Many fits are equally good here. The run found one of them, which need not be the dashed one.",
    bestNearLimit: "The quickest rate is just under that limit.",
    half: "J is half the mean squared error, so the same run with PyTorch's MSELoss takes half the rate.",
    realTraining:
      "Real training has no exact answer to stop at. There, one watches the cost on held-out data.",
  },

  ...importing,

  // The site
  site: {
    title: "Downhill: watch gradient descent fit your points",
    lesson: "Lesson",
    chooseLesson: "Lessons and recent work…",
    freePlay: "Start afresh",
    recent: "Recent work",
    recentNote: "Your work is kept in this browser only, until you delete it.",
    noRecent: "Nothing yet. Whatever you paste, open or change is kept here, in this browser only.",
    workName: (y: string, x: string): string => `${y} against ${x}`,
    onShow: "(open now)",
    open: "Open",
    deleted: "Deleted",
    restore: "Restore",
    storageRefused: "This browser refused the change to its storage.",
    locked: "The author of this scene has locked its points.",
    hidden: "The author of this scene has hidden some of its controls.",
    unlock: "Unlock",
    share: "Share",
    embed: "Embed",
    export: "Export",
    close: "Close",
    copy: "Copy",
    copied: "Copied",
    copyByHand: "Selected: press Ctrl+C",
    link: "Link",
    linkNote: "The link holds the whole scene. Nothing is uploaded.",
    tooLargeForLink:
      "This scene is too large for a link. Save it as a file, and open that with Open… or drop it on the page.",
    localAddress: "This page was opened from a file, so its address works only on this computer.",
    sceneFile: "Scene file",
    panels: "Panels",
    controls: "Controls",
    controlNames: {
      data: "Data",
      model: "Model",
      rate: "Learning rate",
      method: "Method",
      race: "Race",
      panels: "Panel switches",
      more: "More settings",
      playback: "Playback",
      verdict: "Verdict",
    },
    lock: "Lock the points",
    autoplay: "Play at once",
    caption: "Caption",
    theme: "Theme",
    themes: { auto: "As the page", light: "Light", dark: "Dark" },
    language: "Language",
    preview: "Preview",
    tag: "Tag, for pages that allow scripts",
    iframe: "Iframe, for all others",
    needsFile:
      "This scene is too large to go in a snippet. Save the scene file, and put it beside your page.",
    offline: "Save as an offline page",
    points: "Points (CSV)",
    history: "History (CSV)",
    numpy: "NumPy script",
    png: (panel: string): string => `${panel} (PNG)`,
  },

  // Lessons
  /** The names of the lessons' columns, where they are not the English ones. */
  columnNames: {} as Readonly<Record<string, string>>,
  predictFirst: "Predict: ",
  answer: "Answer: ",
  answerBeforeChanges: "Answer, for the lesson as it began: ",
  answerFollows: "Make your guess, then press Play. The answer appears here when the run ends.",
  restartLesson: "Restart the lesson",
  playForAnswer: "Play to see the answer",
  lessons: {
    "one-weight": {
      title: "One weight",
      question:
        "The line y = w·x starts at w = 10, and the learning rate never changes. Will the steps grow, shrink or stay the same?",
      answer:
        "They shrink. A step is the rate times the slope of the cost curve, and the curve flattens towards its lowest point. After 257 steps w has settled at 216.45.",
    },
    "slope-intercept": {
      title: "Slope and intercept",
      question:
        "With two parameters, the cost is a landscape. Will the path head straight for the lowest point?",
      answer:
        "No. It runs straight down the nearest wall, then turns and creeps along the valley. Ten steps bring it to the valley floor, yet reaching b = 68.52 and w = 187.9 takes thousands more.",
    },
    "houses-batch": {
      title: "House prices by batch descent",
      question:
        "This classic run stops once no parameter moves by 0.00001 in a step. Will it have found the best line by then?",
      answer:
        "No. It stops after 6,594 steps at price = 7.09 + 33.40·area, which looks fine. The best line is 1771.81 + 28.78·area. The intercept has hardly left its start.",
    },
    "houses-stochastic": {
      title: "House prices by stochastic descent",
      question:
        "Now each step looks at one house, drawn at random. It stops sooner than the batch run. Is its line any better?",
      answer:
        "No, it is worse. It stops after about 2,000 steps, with a slope near 31, just because the line passes through the house that it drew. One small step says little about the rest.",
    },
    scaling: {
      title: "Scaling turns the valley into a bowl",
      question:
        "Run 1 takes the areas as they are, at nearly the largest stable rate. Run 2 standardizes them first. How much quicker is it?",
      answer:
        "Run 2 converges in under 60 steps. Run 1 is still not there after a million. Standardizing takes the condition number from 782,251 to 1. Compare the two landscapes:",
    },
    "learning-rate": {
      title: "Too small, right and too large a rate",
      question:
        "Three runs have rates of 0.01, 0.5 and 2.05, and 150 steps each. Which gets to the bottom first?",
      answer:
        "0.5 does, in under 30 steps. 0.01 is on the right road but runs out of steps. 2.05 is past the stable limit of 2: it jumps over the bowl and lands higher each time.",
    },
    "batch-size": {
      title: "Batch size and noise",
      question:
        "At the same rate, three runs look at 1, 8 and all 64 points per step. Which will come to rest on the best fit?",
      answer:
        "Only the full batch. The others hover around it, and the smaller the batch, the wider they roam. But their steps are cheap: after one pass over the data they are far ahead.",
    },
    momentum: {
      title: "Momentum and Adam",
      question:
        "Plain descent crawls along this valley. Momentum has the same rate, but keeps 90% of its last step. Will that help, or only overshoot?",
      answer:
        "Both. It overshoots and swings, yet needs less than a tenth of the steps. Adam scales each parameter's step by the size of its own gradients, so it needs quite another rate, and it too beats plain descent.",
    },
    outlier: {
      title: "An outlier under three losses",
      question:
        "Ten points lie along a slope of 2, and one lies far below. How far can that one point pull the line?",
      answer:
        "Far: the slope drops to 1.30, because squaring makes one large residual outweigh many small ones. The Huber loss and the absolute loss both give about 1.95.",
    },
    overfitting: {
      title: "Overfitting and ridge",
      question:
        "A curve of degree 7 can pass through all eight solid points. The hollow ones are held out. Will their cost keep falling too?",
      answer:
        "No. It falls, then climbs to about 10 as the curve bends to fit the noise. A ridge of 0.1 brings it down to 0.11, and a plain parabola does better still.",
    },
    features: {
      title: "Several features",
      question:
        "The prices of twelve made-up flats depend on area, rooms and age. Every feature is standardized. Is the landscape a round bowl now?",
      answer:
        "Not quite. Large flats have more rooms, so those two weights can stand in for each other, and that makes a valley. Standardizing evens out scales, but cannot remove correlation.",
    },
  },
};

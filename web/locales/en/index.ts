import type { SceneFault } from "../../scene/faults.ts";
import type { Slot } from "../../scene/scene.ts";
import { describeFault, show } from "../../solver/error.ts";
import type { Word } from "../../solver/rules.ts";
import { importing } from "./import.ts";
import { stepAndTable } from "./step.ts";

function sceneFault(fault: SceneFault): string {
  switch (fault.code) {
    case "no-wasm":
      return "Downhill needs WebAssembly, which is blocked here or is too old in this browser. A Content Security Policy must allow 'wasm-unsafe-eval' in script-src.";
    case "not-saved":
      return "Your latest work could not be saved: this browser refuses to store it, or has no room. To keep it, choose Share, Export and then Scene file.";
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

const SCALES = { auto: "Automatic", linear: "Linear", log: "Logarithmic" };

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
  titles: {
    fit: "The fit",
    landscape: "The landscape",
    cost: "The cost",
    sweep: "Rate sweep",
    surface: "The landscape in 3-D",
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
    contourValues: "Costs on the contours",
    costScale: "Cost axis",
    stepScale: "Step axis",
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
    sampling: { shuffle: "Shuffle each epoch", replace: "With replacement" },
    schedule: {
      auto: "auto",
      constant: "Constant",
      "inverse-time": "Inverse time",
      exponential: "Exponential",
      cosine: "Cosine",
    },
    stopRule: {
      optimum: "At the exact fit",
      step: "Steps are small",
      gradient: "Gradient is small",
      never: "Never",
    },
    notation: { wb: "w and b", theta: "θ₀ and θ₁" },
    residuals: { lines: "Lines", squares: "Squares", none: "Hidden" },
    space: { raw: "Raw x", scaled: "Standardized x", whitened: "Whitened x" },
    raceBy: { steps: "Steps", passes: "Epochs" },
    costScale: SCALES,
    stepScale: SCALES,
  },
  automatic: (chosen: string): string => `auto: ${chosen}`,

  // The controls
  /** Each of its controls, in order, with the words that come before it. */
  sentence: [
    ["Fit", "model"],
    ["to", "data"],
    ["by", "method"],
    ["at rate", "rate"],
  ] as readonly (readonly [string, Slot])[],
  shape: (degree: number, intercept: boolean): string =>
    (["a straight line", "a parabola", "a cubic"][degree - 1] ?? `a curve of degree ${degree}`) +
    (intercept ? "" : " through 0"),
  linearModel: "a linear model",
  losses: { absolute: "absolute loss", huber: "Huber loss" },
  ridged: "ridge",
  remarked: (words: string, remark: string): string => (remark ? `${words} (${remark})` : words),
  descents: {
    batch: "gradient descent",
    stochastic: "stochastic gradient descent",
    miniBatch: "mini-batch gradient descent",
  },
  methodInSentence: (name: string, method: string): string =>
    ["momentum", "line-search"].includes(method) ? name.toLowerCase() : name,
  batchesOf: (size: string): string => `batches of ${size}`,
  housePrices: (count: number, written: string): string =>
    `${written} house ${count === 1 ? "price" : "prices"}`,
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
  degree: (degree: number): string => (degree === 1 ? "Straight line" : `Degree ${degree}`),
  unstableAbove: (limit: string): string => `unstable above ${limit}`,
  lineSearchRate: "Line search finds its own rate at every step.",
  views: "Views",
  settings: "Settings",
  groups: { model: "Model and data", descent: "Descent", stopping: "Stopping", charts: "Charts" },
  nameOf: (column: string): string => `Name of ${column}`,
  allRows: "all rows",
  runs: "Runs",
  run: (number: number): string => `Run ${number}`,
  startRace: "+ Race",
  addRun: "Race another run",
  rateOf: (rate: string): string => `Rate ${rate}`,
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
  playbackMenu: "Speed and position",
  atStep: (step: string): string => `step ${step}`,
  atEpoch: (epoch: string): string => `epoch ${epoch}`,
  step: "Step",
  stepOf: (step: string, last: string): string => `Step ${step} of ${last}`,
  passes: "Epochs",
  passOf: (pass: string, last: string): string => `Epoch ${pass} of ${last}`,
  notAStep: (typed: string): string => `"${typed}" is not a number of 0 or more.`,

  // The fit
  now: "This step",
  exactFit: "exact fit",
  predictedHere: "predicted",
  allTerms: (count: number): string => `Show all ${count} terms`,
  fewerTerms: "Show fewer terms",
  byMouse: {
    fitHint: "Drag a point, or click to add one",
    noPoints: "Click here to add a point, or drop a file.",
    sweepHint: "Where each rate ends up. Click to take one.",
  },
  byTouch: {
    fitHint: "Drag a point, or tap to add one",
    noPoints: "Tap here to add a point.",
    sweepHint: "Where each rate ends up. Tap to take one.",
  },
  fitHintLocked: "The model at each step, among the points",
  agreementHint: "A good model puts the points on the diagonal",
  r2: (value: string, centred: boolean): string => `${centred ? "R²" : "uncentred R²"} = ${value}`,
  perfectFit: "perfect prediction",
  actual: (name: string): string => `actual ${name}`,
  predicted: (name: string): string => `predicted ${name}`,
  lineBelow: "The line is below",
  lineAbove: "The line is above",
  fitAlternative: (count: string, name: string, equation: string): string =>
    `Chart of ${count} points and the fit. ${name}: ${equation}`,
  fitKeys:
    "Arrows choose a point, Shift+arrows move it. Enter adds, Delete removes, H holds out, Esc lets go. + − 0 zoom.",
  fitKeysLocked: "Arrows choose a point, Shift+arrows pan. + − 0 zoom.",
  zoomIn: "Zoom in",
  zoomOut: "Zoom out",
  fitToData: "Show all the data",
  fitToPath: "Show the whole path",
  maximise: "Maximise",
  restorePanel: "Show the other panels",
  toolsOf: (title: string): string => `${title}: tools`,
  point: (number: number): string => `Point ${number}`,
  delete: "Delete",
  pointDeleted: "Point deleted",
  holdOut: "Hold out",
  putBack: "Put back",
  noPoints: "There are no points to fit yet.",
  noResultYet: "There is no result to show yet.",
  onePoint: "One point is not enough to settle a line: many pass through it. Add another.",
  allXEqual:
    "All the points have the same x, so they say nothing about the slope. The exact fit takes it as 0.",
  tooFewPoints: (terms: string): string =>
    `There are more terms than points, so many fits are equally good. The exact fit gives 0 to ${terms}.`,
  dependentTerms: (terms: string): string =>
    `The exact fit gives 0 to ${terms}: being constant, or determined by earlier terms, that adds nothing.`,
  sampleShown: (count: string): string => `The chart shows ${count} of the rows; the fit uses them all.`,
  sampleFit: "sample's fit",
  sampleBest: "sample's lowest cost",
  estimatedFrom: (rows: string): string => `Estimated from ${rows} rows`,
  fromSample: (rows: string, total: string): string =>
    `From a sample of ${rows} of the ${total} rows; refining…`,
  datesAreDays: "Dates count in days.",

  // The landscape, the cost, the sweep and the bowl
  start: "start",
  gradient: "gradient",
  nextStep: "next step",
  tangent: "tangent",
  costJ: "cost J",
  cost: "cost",
  lowestCost: "lowest cost",
  lowAndHigh: ["low", "high"],
  stepAxis: "step",
  epochAxis: "epoch",
  rateAxis: "learning rate",
  onLogScale: (title: string): string => `${title} (log scale)`,
  onLogScales: (title: string): string => `${title} (log scales)`,
  costOnLogScale: (title: string): string => `${title} (log cost)`,
  spaceRemarks: { raw: "", scaled: "x standardized", whitened: "x whitened" },
  optionsOf: (title: string): string => `${title}: options`,
  thenDecays: "at first; it decays",
  stepCount: (count: number, written: string): string => `${written} ${count === 1 ? "step" : "steps"}`,
  logAxis: { costScale: "Cost on a log scale", stepScale: "Steps on a log scale" },
  interceptAxis: (name: string): string => `intercept ${name}`,
  slopeAxis: (name: string): string => `slope ${name}`,
  weightAxis: (name: string, term: string): string => `weight ${name} of ${term}`,
  landscapeHint: "Each place is one line. Drag the start.",
  landscapeHintModel: "Each place is one model. Drag the start.",
  costHint: "How far off the fit is",
  costQuestion: "Formula",
  costLegend: (prediction: string, count: string): string =>
    `${prediction} is what the model predicts for a point, y is its true value, and the sum is over all ${count} points.`,
  costMeans: {
    squared: "So the cost is half the mean squared error.",
    absolute: "So the cost is the mean absolute error.",
    huber: "The Huber loss H(r) is r²/2 up to |r| = δ, and grows in a straight line beyond.",
  },
  penaltyMeans: "The ridge penalty λ adds a price for large weights of the standardized terms.",
  heldOut: "held out",
  acrossAxis: "Parameter across",
  upAxis: "Parameter up",
  othersHeld: "The others are held at their best values.",
  pathFloats: "The path lies above the surface until they get there.",
  landscapeAlternative: (start: string, best: string): string =>
    `Map of the cost. The path starts at ${start}. The lowest point is at ${best}.`,
  landscapeKeys: "Arrows move the start, Shift+arrows pan. + − 0 zoom.",
  costAlternative: (first: string, last: string, steps: string, best: string): string =>
    `Cost by step: from ${first} to ${last} in ${steps} steps. The lowest cost is ${best}.`,
  heldOutAlternative: (cost: string): string => `On the held-out points it is ${cost}.`,
  costAfter: (steps: string): string => `cost after ${steps} steps`,
  yourRate: "your rate",
  sweepKeys: "Arrows take the next rate.",
  sweepAlternative: (rate: string, cost: string): string =>
    `Final cost against learning rate. It is lowest, ${cost}, at a rate of ${rate}.`,
  surfaceHint: "Height is cost. Drag to turn.",
  surfaceKeys: "Arrows turn and tilt the surface.",
  surfaceAlternative:
    "The cost as a bowl over two parameters, with the path running down to its lowest point.",
  surfaceNeedsTwo: "A surface needs two parameters. Turn on the intercept.",
  turnLeft: "Turn left",
  turnRight: "Turn right",

  ...stepAndTable,

  // The verdict
  invitation: "Press Play to watch the line find the exact fit, or drag a point.",
  invitationLocked: "Descent starts here, and takes each step downhill on the cost.",
  verdicts: {
    running: "Running",
    converged: "Converged",
    "stopped-early": "Stopped early",
    hovering: "Hovering",
    diverged: "Diverged",
    "out-of-steps": "Out of steps",
  },
  finishedNear: "Finished",
  usedItsSteps: (steps: string): string =>
    `It took the ${steps} steps it was given, and ended close to the exact fit.`,
  nearLimit: "The rate is near its limit, so each step jumps across the valley.",
  pastLimit: "The rate is past its limit, so each jump across the valley is wider than the last.",
  outcome: "Verdict",
  raceResults: "Race results",
  convergedAfter: (count: number, written: string): string =>
    `It reached the exact fit in ${written} ${count === 1 ? "step" : "steps"}.`,
  nearSince: (step: string): string => `Its cost stayed within 1% of the lowest from about step ${step}.`,
  startedAtBest: "It starts on the exact fit.",
  noStepToTake: "There is no step to take.",
  wentOn: (steps: string): string => `The run went on to step ${steps}.`,
  costAbove: (percent: string): string => `The cost is ${percent}% above the lowest.`,
  costAndBest: (cost: string, best: string): string => `The cost is ${cost}, and the lowest is ${best}.`,
  costGrew: "The cost rose instead of falling.",
  unstable: (rate: string, limit: string): string => `The rate ${rate} is past the stable limit of ${limit}.`,
  causes: {
    "lucky-batch": "The rows that it drew last happened to give a tiny step, and that stopped it.",
    "fast-decay": "The learning rate decays to almost nothing before it gets there.",
    "large-rate": "The steps are too large for this data.",
    noise: "Each batch pulls its own way, so it circles the exact fit.",
    "fixed-rate": "Its steps do not shrink, so it keeps overshooting the exact fit.",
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
    "The terms were whitened for you. Even standardized, they are so alike that descent would crawl. The exact fit is the same.",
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
      `At a constant rate, sampling noise keeps the cost about ${floor} above the lowest. A larger batch or a decaying rate lowers that floor.`,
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
    tagline: "Watch gradient descent fit your points",
    lessons: "Lessons",
    present: "Present",
    presenterKeys: "Space plays   ← → step   Esc leaves",
    stopPresenting: "Stop presenting",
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
      panels: "Views",
      more: "Settings",
      playback: "Playback",
      verdict: "Verdict",
    },
    lock: "Lock the points",
    autoplay: "Play at once",
    asSlide: "As a slide",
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
  showAnswer: "Show the answer",
  showQuestion: "Show the question",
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
        "Run 2 converges in under 60 steps. Run 1 comes close, but has still not converged after a million. Standardizing takes the condition number from 782,251 to 1. Compare the two landscapes:",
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
        "At the same rate, three runs look at 1, 8 and all 64 points per step. Which will come to rest on the exact fit?",
      answer:
        "Only the full batch. The others hover around it, and the smaller the batch, the wider they roam. But their steps are cheap: after one epoch, or pass over the data, they are far ahead.",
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

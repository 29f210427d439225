const rows = (count: string): string => `${count} ${count === "1" ? "row" : "rows"}`;

/** The words of the worked step and of the table of points. */
export const stepAndTable = {
  arithmetic: "Arithmetic",
  history: "History",
  stepFromTo: (from: string, to: string): string => `From step ${from} to step ${to}`,
  stepNotTaken: (_from: string, to: string): string => `The run has ended, so step ${to} is not taken`,
  worked: {
    nextStep: "The next step",
    notTaken: "One more step",
    rules: {
      gradient: "parameter − rate × gradient",
      velocity: "parameter − rate × velocity",
      direction: "parameter − rate × direction",
    },

    standardize: "Standardize x",
    mean: "mean",
    sd: "sd",
    rms: "RMS",
    divisor: "divisor",
    aboutSd:
      "The mean and the standard deviation (sd) are those of all the fitted rows. The sd divides by their number, not by one less.",
    aboutRms:
      "With no intercept, x is not centred. It is divided by its root mean square (RMS) over all the fitted rows.",
    aboutDivisor: "An x that never varies has no spread, so its divisor is |x|, or 1 if x is 0.",
    whiten: "Whiten the terms",
    aboutWhitening:
      "Each x″ mixes the standardized terms, so that the squared loss, with any ridge, becomes a round bowl. The weights come from the Cholesky factor of that loss's Hessian, and are the same at every step.",

    predict: "Predict each row",
    prediction: "Prediction",
    residual: "Residual",
    day: "Day",
    aboutDates: "A date counts as the days since 1 January 1970.",
    showAll: (count: string): string => `Show all ${rows(count)}`,
    showFirst: (count: string): string => `Show the first ${rows(count)}`,
    showFewer: "Show fewer rows",

    addUp: "Add up the gradient",
    aboutRows: (letter: string, count: string): string =>
      `Each row pulls on each parameter. The gradient is the average pull of the ${letter} = ${rows(count)}.`,
    aboutBatch: (letter: string, count: string): string =>
      `Each row pulls on each parameter. This step averages the pull of a batch of ${letter} = ${rows(count)}, drawn at random.`,
    aboutSlope: {
      absolute: "Under the absolute loss, only the sign of a residual counts.",
      huber: "Under the Huber loss, a residual beyond ±δ counts as ±δ.",
    },
    slope: "Counts as",
    forParameter: (parameter: string): string => `For ${parameter}`,
    otherRows: (count: string): string => `${count} more ${count === "1" ? "row" : "rows"}`,
    penalty: "Ridge penalty",
    penaltyOn: (parameter: string): string => `Penalty on ${parameter}`,
    aboutPenalty:
      "λ is the strength of the ridge. It pulls the standardized weights towards 0, and leaves the intercept free.",
    gradient: "Gradient g",
    aboutRounding: "The tables are rounded, so a last digit may differ from yours.",

    findRate: "Find this step's learning rate",
    aboutDecay: "α₀ is the first rate, k the decay, and t the number of steps already taken.",
    aboutCosine:
      "α₀ is the first rate, t the number of steps already taken, and T the step limit. The angle is in radians.",
    aboutSearch: "The line search takes the rate that gives the lowest cost along the gradient.",
    aboutCurvature:
      "That is α\u00a0=\u00a0gᵀg/gᵀHg. Each entry of the Hessian H is the mean product of two terms, plus any ridge's part.",

    update: "Update each parameter",
    aboutUpdate: "α is the learning rate, and g the parameter's gradient.",
    aboutMethod: {
      plain: (): string => "",
      "line-search": (): string => "",
      momentum: (): string => "The velocity v keeps the share μ of its last value.",
      nesterov: (): string =>
        "The velocity v keeps the share μ of its last value, and the step looks ahead along it.",
      adagrad: (): string => "s sums the squared gradients so far, and ε prevents a division by 0.",
      rmsprop: (): string =>
        "s is a running average of the squared gradients, and ε prevents a division by 0.",
      adam: (moment: string): string =>
        `${moment} and s are running averages of g and g². The hats make up for their start at 0, and t is the number of steps already taken.`,
    },
    goBack: "Go back to the data's units",
    aboutUnwhitening: "The whitening's weights first turn the new parameters into standardized ones.",
  },
  row: "Row",
  addRow: "Add a row",
  gapCell: "gap: left out",
  nextLeftOut: (count: string): string => `Find the ${count} left out`,
};

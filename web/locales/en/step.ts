/** The words of the worked step and of the table of points. */
export const stepAndTable = {
  arithmetic: "Arithmetic",
  history: "History",
  stepFromTo: (from: string, to: string): string => `Step ${from} → ${to}`,
  stepNotTaken: "Next step (not taken)",
  stepLegend: "α is the learning rate, g the gradient, r = prediction − y, and x is 1 for the intercept.",
  spaceNotes: {
    raw: "",
    scaled: "A prime (′) marks a parameter of the standardized x.",
    whitened:
      "A double prime (″) marks a parameter of the whitened terms: the standardized ones, mixed so that no two are correlated.",
  },
  row: "Row",
  prediction: "Prediction",
  residual: "Residual",
  shareOf: (parameter: string): string => `Share of g(${parameter})`,
  gradientTotal: "Gradient g",
  gradientOfAll: (count: string): string => `Gradient g, over all ${count} rows`,
  withRidge: "(with ridge)",
  addRow: "Add a row",
  gapCell: "gap: left out",
  nextLeftOut: (count: string): string => `Find the ${count} left out`,
};

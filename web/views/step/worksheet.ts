/** One step, set out in the order in which it would be done by hand. */
import { html, nothing, type TemplateResult } from "lit";
import { METHODS } from "../../solver/catalog.ts";
import { formatCount } from "../numbers.ts";
import { halfNote } from "../status/verdict-text.ts";
import type { Content } from "../view.ts";
import type { Column } from "./columns.ts";
import { FULL, inNumbers } from "./digits.ts";
import type { Example } from "./example.ts";
import { type Expression, type Line, quantitiesIn, write } from "./expression.ts";
import { scheduleLine, searchLines, updateLines } from "./formulas.ts";
import { penaltyLines, unscalingLines, unwhiteningLines } from "./spaces.ts";
import { italicized } from "./symbols.ts";
import { type Batch, gradientTable, predictionTable } from "./tables.ts";

const note = ({ text }: Example, ...sentences: (string | false)[]): TemplateResult =>
  html`<p class="note">${text.sentences(...sentences.filter((each) => each !== false))}</p>`;

const part = (title: string, ...content: Content[]): TemplateResult =>
  html`<div class="part"><p class="part-title">${title}</p>${content}</div>`;

/** The whitening's weights have no letters. */
const hasLetters = (expression: Expression): boolean =>
  [...quantitiesIn(expression)].every(({ symbol }) => symbol);

const opening = ({ result, previous }: Line): string => `${result.symbol} ${previous ? "←" : "="} `;

const inLetters = (line: Line): TemplateResult =>
  html`<p class="formula">${italicized(opening(line) + write(line.expression))}</p>`;

const side = (content: Content): TemplateResult => html` <span class="side">= ${content}</span>`;

/** With `letters`, the formula comes before its numbers. */
function workedOut(line: Line, letters = true, least = FULL): TemplateResult {
  const { working, result } = inNumbers(line, least);
  const sides =
    letters && hasLetters(line.expression) ? [italicized(write(line.expression)), side(working)] : working;
  return html`<p class="formula sum">${italicized(opening(line))}${sides}${side(html`<b>${result}</b>`)}</p>`;
}

/** A column's formula, and then the same with this step's numbers. */
function rule({ places }: Batch, { symbol, expression }: Column): Content {
  if (!expression) return nothing;
  const [letters, numbers] = [write(expression), write(expression, places.spell)];
  const [first, ...rest] = new Set(hasLetters(expression) ? [letters, numbers] : [numbers]);
  return html`<p class="formula rule">${italicized(`${symbol} = ${first}`)}${rest.map((form) => side(italicized(form)))}</p>`;
}

function scaleNote(example: Example): TemplateResult {
  const { worked, model, text } = example;
  const hasConstant = worked.features.some(({ isConstant }) => isConstant);
  return note(
    example,
    model.intercept ? text.worked.aboutSd : text.worked.aboutRms,
    hasConstant && text.worked.aboutDivisor,
  );
}

function scaling(batch: Batch): Content {
  const { example, columns } = batch;
  const words = example.text.worked;
  const rules = (of: Column[]): Content => of.map((column) => rule(batch, column));
  return [
    columns.standardized.length
      ? part(words.standardize, rules(columns.standardized), scaleNote(example))
      : nothing,
    columns.whitened.length
      ? part(words.whiten, rules(columns.whitened), note(example, words.aboutWhitening))
      : nothing,
  ];
}

function predicting(batch: Batch, moreRows: Content): TemplateResult {
  const { example, columns } = batch;
  const words = example.text.worked;
  return part(
    words.predict,
    rule(batch, columns.prediction),
    rule(batch, columns.residual),
    predictionTable(batch),
    example.data.labels.some(({ kind }) => kind === "date") ? note(example, words.aboutDates) : nothing,
    moreRows,
  );
}

/** With as many digits as the penalty has in the table. */
function penalizing({ example, columns, places }: Batch): Content {
  const { worked, text } = example;
  const result = Math.max(
    FULL.result,
    ...columns.shares.map((share, j) => places.digitsIn(share, worked.penalty[j])),
  );
  return [
    penaltyLines(example).map((line) => workedOut(line, true, { ...FULL, result })),
    note(example, text.worked.aboutPenalty),
    worked.space === "raw" ? scaleNote(example) : nothing,
  ];
}

function summing(batch: Batch): TemplateResult {
  const { example, columns } = batch;
  const { worked, model, best, text, letters } = example;
  const words = text.worked;
  const count = worked.rowCount < best.rowsUsed ? words.aboutBatch : words.aboutRows;
  return part(
    words.addUp,
    note(
      example,
      count(letters.rowCount, formatCount(worked.rowCount)),
      model.loss !== "squared" && words.aboutSlope[model.loss],
    ),
    columns.slope.map((column) => rule(batch, column)),
    gradientTable(batch),
    model.ridge > 0 ? penalizing(batch) : nothing,
    note(example, words.aboutRounding, model.loss === "squared" && halfNote(text, worked.method)),
  );
}

function choosingRate(example: Example): Content {
  const { worked, settings, text } = example;
  const words = text.worked;
  if (METHODS[worked.method].findsRate) {
    const lines = searchLines(example).map((line) => workedOut(line, false));
    return part(
      words.findRate,
      note(example, words.aboutSearch, lines.length > 0 && words.aboutCurvature),
      lines,
    );
  }
  const line = scheduleLine(example);
  if (!line) return nothing;
  return part(
    words.findRate,
    workedOut(line),
    note(example, settings.schedule === "cosine" ? words.aboutCosine : words.aboutDecay),
  );
}

function updating(example: Example): TemplateResult {
  const { worked, text, letters } = example;
  const words = text.worked;
  const updates = example.names(worked.space).map((name, index) => {
    const lines = updateLines(example, index, name);
    return html`<div class="update">
      ${lines.length > 1 ? html`<p class="note">${words.forParameter(name)}</p>` : nothing}
      ${lines.map((line) => workedOut(line, false))}
    </div>`;
  });
  return part(
    words.update,
    html`<div class="method">${updateLines(example, 0, letters.parameter).map(inLetters)}</div>`,
    note(example, words.aboutUpdate, words.aboutMethod[worked.method](letters.moment)),
    updates,
  );
}

function returning(example: Example): Content {
  const { space } = example.worked;
  if (space === "raw") return nothing;
  const words = example.text.worked;
  const unwhitening: Content =
    space === "whitened"
      ? [note(example, words.aboutUnwhitening), unwhiteningLines(example).map((line) => workedOut(line))]
      : nothing;
  return part(
    words.goBack,
    unwhitening,
    unscalingLines(example).map((line) => workedOut(line)),
  );
}

/** With more parameters than this, the tables need the panel's whole width. */
const NARROW_UP_TO = 2;

export function worksheet(batch: Batch, moreRows: Content): TemplateResult {
  const { example } = batch;
  return html`<div class="worksheet ${example.worked.before.length > NARROW_UP_TO ? "wide" : ""}">
    <div>${scaling(batch)}${predicting(batch, moreRows)}</div>
    <div>${summing(batch)}</div>
    <div>${choosingRate(example)}${updating(example)}${returning(example)}</div>
  </div>`;
}

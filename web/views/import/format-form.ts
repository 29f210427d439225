import { html, nothing, type TemplateResult } from "lit";
import type { Text } from "../../locales/index.ts";
import type { ReadOptions, Table } from "../../table/types.ts";
import { type Choices, labelled, select } from "../controls/inputs.ts";

const ENCODINGS = [
  "UTF-8",
  "GB18030",
  "Big5",
  "UTF-16LE",
  "UTF-16BE",
  "Shift_JIS",
  "EUC-KR",
  "windows-1252",
  "windows-1251",
];

/** How the file is written. Each choice starts as what the reader found. */
export function formatForm(
  text: Text,
  options: ReadOptions,
  found: Table["format"] | undefined,
  isFile: boolean,
  change: (options: ReadOptions) => void,
): TemplateResult {
  const choice = (
    name: "separator" | "decimal" | "dateOrder" | "encoding",
    choices: Choices,
  ): TemplateResult => {
    const detected = name === "dateOrder" || options[name] ? undefined : found?.[name];
    const inWords = choices.find(([value]) => value === detected)?.[1] ?? detected;
    const automatic = ["", inWords ? text.automatic(inWords) : text.words.schedule.auto] as const;
    const pick = (value: string): void => change({ ...options, [name]: value || undefined });
    return labelled(
      text.reading[name],
      select(text.reading[name], [automatic, ...choices], options[name] ?? "", pick),
    );
  };
  // It applies as it is typed. Applied on leaving the box, it would move what is being clicked.
  const type = (event: Event): void =>
    change({ ...options, missing: (event.target as HTMLInputElement).value.trim() || undefined });
  const missing = html`<input type="text" autocomplete="off" autocapitalize="off" spellcheck="false"
    aria-label=${text.reading.missing} placeholder=${text.forExample("-200")} @input=${type} />`;
  return html`<div class="format">
    ${choice("separator", Object.entries(text.separators))} ${choice("decimal", [
      [".", "1,234.5"],
      [",", "1.234,5"],
    ])}
    ${choice("dateOrder", Object.entries(text.dateOrders))}
    ${
      isFile
        ? choice(
            "encoding",
            ENCODINGS.map((name) => [name, name]),
          )
        : nothing
    } ${labelled(text.reading.missing, missing)}
  </div>`;
}

/**
 * The tag to give the table reader as a hint. A reader of Chinese may well have the browser or the page in
 * English, so Chinese anywhere counts. The earliest tag wins, as zh-TW and zh-CN mean different encodings.
 */
export function hintFrom(tags: readonly (string | undefined)[]): string | undefined {
  return tags.find((tag) => /^zh\b/i.test(tag ?? "")) ?? tags.find(Boolean);
}

import { analyse } from "chardet";

/** What Windows saves text in, by language, under the detector's names. Other languages are taken for Western. */
const CUSTOMARY: [language: RegExp, encoding: RegExp][] = [
  [/^zh[-_](hant|tw|hk|mo)/i, /Big5/],
  [/^zh([-_]|$)/i, /GB18030/],
  [/^ja\b/i, /Shift_JIS/],
  [/^ko\b/i, /EUC-KR/],
  [/^(ru|uk|be|bg)\b/i, /1251/],
  [/^(pl|cs|sk|hu|ro|hr|sl)\b/i, /8859-2|1250/],
  [/^tr\b/i, /8859-9|1254/],
  [/^el\b/i, /8859-7|1253/],
];
const WESTERN = /8859-1$|1252/;
const MULTI_BYTE = /GB18030|Big5|Shift_JIS|EUC/;
/** The detector's confidence, out of 100, from which it is believed whatever the language. */
const SURE = 80;

/**
 * The likeliest of the encodings that the detector finds possible. A table has too few letters for
 * the detector's own order to mean much, so the reader's language chooses. Unicode always comes first.
 */
export function detectEncoding(sample: Uint8Array, language?: string): string {
  const possible = analyse(sample);
  const named = (encoding: RegExp) => possible.find(({ name }) => encoding.test(name))?.name;
  const sure = possible.find(({ name, confidence }) => MULTI_BYTE.test(name) && confidence >= SURE)?.name;
  const customary = CUSTOMARY.find(([tag]) => tag.test(language ?? ""))?.[1];
  const hinted = language ? named(customary ?? WESTERN) : (named(WESTERN) ?? named(/GB18030/));
  return named(/UTF/) ?? sure ?? hinted ?? "windows-1252";
}

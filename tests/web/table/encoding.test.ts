import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { hintFrom } from "../../../web/views/import/language.ts";
import { lines, namesOf } from "./helpers.ts";

const ROWS = "\n50,8000\n72,9100\n90,12000\n";
const GBK = [
  ["面积,价格", "c3e6bbfd2cbcdbb8f1"],
  ["身高,体重", "c9edb8df2ccce5d6d8"],
  ["年份,销量", "c4eab7dd2ccffac1bf"],
  ["时间,温度", "cab1bce42ccec2b6c8"],
  ["学习时间,成绩", "d1a7cfb0cab1bce42cb3c9bca8"],
  ["广告费,销售额", "b9e3b8e6b7d12ccffacadbb6ee"],
  ["年龄,收入", "c4eac1e42ccad5c8eb"],
  ["月份,收盘价", "d4c2b7dd2ccad5c5ccbcdb"],
  ["电压,电流", "b5e7d1b92cb5e7c1f7"],
  ["浓度,吸光度", "c5a8b6c82ccefcb9e2b6c8"],
  ["x,房价", "782cb7bfbcdb"],
  ["工作年限,工资", "b9a4d7f7c4eacfde2cb9a4d7ca"],
  ["面积(m2),price of the house", "c3e6bbfd286d32292c7072696365206f662074686520686f757365"],
];
const BIG5 = [
  ["面積,價格", "adb1bf6e2cbbf9aee6"],
  ["身高,體重", "a8adb0aa2cc5e9adab"],
  ["年份,銷量", "a67ea5f72cbe50b671"],
  ["時間,溫度", "aec9b6a12cb7c5abd7"],
  ["學習時間,成績", "bec7b2dfaec9b6a12ca6a8c15a"],
  ["廣告費,銷售額", "bc73a769b64f2cbe50b0e2c342"],
  ["年齡,收入", "a67ec4d62ca6aca44a"],
  ["電壓,電流", "b971c0a32cb971ac79"],
  ["x,房價", "782ca9d0bbf9"],
];
const WESTERN = [
  ["Größe,Preis", "4772f6df652c5072656973"],
  ["Fläche,Miete", "466ce46368652c4d69657465"],
  ["année,coût", "616e6ee9652c636ffb74"],
  ["área,preço", "e17265612c707265e76f"],
  ["año,población", "61f16f2c706f626c616369f36e"],
  ["temp (°C),rate", "74656d702028b043292c72617465"],
  ["area (m²),price (£)", "6172656120286db2292c70726963652028a329"],
  ["x,Höhe", "782c48f66865"],
  ["µg,y", "b5672c79"],
  ["T °C,R", "5420b0432c52"],
  ["cost €,n", "636f737420802c6e"],
];
const HINTS = [undefined, "en-US", "de", "zh", "zh-CN", "zh-TW", "ja", "ru", "not a tag"];

const headerOf = (hex, language?, rows = ROWS) =>
  namesOf(Buffer.concat([Buffer.from(hex, "hex"), Buffer.from(rows)]), { language }).join();

describe.each([
  ["GBK", GBK, ["zh", "zh-CN", "zh-Hans-HK", "zh-SG"]],
  ["Big5", BIG5, ["zh-TW", "zh-HK", "zh-Hant"]],
  ["Windows-1252", WESTERN, ["en-GB", "de", "fr-CA"]],
])("%s", (_, headers, languages) => {
  test.each(headers)("%s is read with its language", (header, hex) => {
    for (const language of languages) expect(headerOf(hex, language), language).toBe(header);
  });

  test.each(headers)("%s in Unicode is read whatever the language", (header) => {
    const utf16 = Buffer.from(`\ufeff${header}${ROWS}`, "utf16le");
    for (const bytes of [Buffer.from(header + ROWS), utf16, Buffer.from(utf16).swap16()])
      for (const language of HINTS) expect(namesOf(bytes, { language }).join(), language).toBe(header);
  });
});

test("with no language, only headers that could be either are misread", () => {
  const misread = [...GBK, ...WESTERN].filter(([header, hex]) => headerOf(hex) !== header);
  expect(misread.map(([header]) => header)).toEqual(["面积(m2),price of the house", "T °C,R"]);
});

test("enough Chinese outweighs a wrong language", () => {
  const header = "房屋面积（平方米）,房屋的成交价格（万元）";
  const hex = "b7bfceddc3e6bbfda3a8c6bdb7bdc3d7a3a92cb7bfceddb5c4b3c9bdbbbcdbb8f1a3a8cdf2d4aaa3a9";
  for (const language of HINTS) expect(headerOf(hex, language), language).toBe(header);
});

test("a language is passed over where the bytes rule its encoding out", () => {
  expect(headerOf("617265612c70726963652028a329", "zh-CN", `\n${lines(3, (i) => `${i},7`)}`)).toBe(
    "area,price (£)",
  );
});

test("UTF-8 is never misread because of a language", () => {
  const letter = fc.constantFrom(..."abe é°µß面积價格元時я😀");
  const name = fc.array(letter, { maxLength: 6 }).map((letters) => `n${letters.join("")}`.replace(/ /g, "_"));
  fc.assert(
    fc.property(name, name, fc.constantFrom(...HINTS), (x, y, language) => {
      expect(namesOf(Buffer.from(`${x},${y}${ROWS}`), { language })).toEqual([x, y]);
    }),
    { seed: 1, numRuns: 300 },
  );
});

test.each([
  [["zh-TW", "en"], "zh-TW"],
  [["en-US", "zh"], "zh"],
  [["en-US", "zh-HK", "zh"], "zh-HK"],
  [[undefined, "", "ja", "en"], "ja"],
])("of %j the hint is %s", (tags, hint) => expect(hintFrom(tags)).toBe(hint));

/** HTML for authors to paste, and the offline page. */
import type { Attributes } from "../../scene/attributes.ts";

/** The function that the build wraps the site's script in, so that the script can write itself into a page. */
declare function downhillBundle(): void;

/** Beyond HTML's own, this escapes line breaks and braces, which Markdown and template engines would act on. */
const escapeText = (text: string): string =>
  text.replaceAll("&", "&amp;").replace(/[<>"{}\n\r]/g, (char) => `&#${char.charCodeAt(0)};`);

export function tag(name: string, attributes: Attributes): string {
  const written = Object.entries(attributes).flatMap(([key, value]) => {
    if (value === undefined) return [];
    return value === "" && (key === "autoplay" || key === "present")
      ? ` ${key}`
      : ` ${key}="${escapeText(value)}"`;
  });
  return `<${name}${written.join("")}></${name}>`;
}

/** One file that shows the element, and needs nothing else. */
export function offlinePage(attributes: Attributes): Blob {
  const lines = [
    "<!doctype html>",
    `<html lang="${escapeText(attributes.lang ?? "")}">`,
    '<meta charset="utf-8">',
    '<meta name="viewport" content="width=device-width, initial-scale=1">',
    '<meta name="color-scheme" content="light dark">',
    '<link rel="icon" href="data:,">',
    `<title>${escapeText(attributes.caption ?? "Downhill")}</title>`,
    "<style>body { margin: 0 } [present] { height: 100vh }</style>",
    `<main>${tag("downhill-lab", attributes)}</main>`,
    `<script>(${downhillBundle})()</script>`,
  ];
  return new Blob([lines.join("\n")], { type: "text/html" });
}

export function dataUrl(file: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file);
  });
}

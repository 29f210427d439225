/** The site's addresses. All of a scene is in the fragment, which browsers never send to a server. */
import type { Attributes } from "../scene/attributes.ts";

/** What an iframe's address may set. `src` is not among them: a link must not make a reader's browser call anywhere. */
const EMBED_ATTRIBUTES = ["scene", "lesson", "lang", "theme", "autoplay", "caption", "present"];

export const fragment = (): URLSearchParams => new URLSearchParams(location.hash.slice(1));

const here = (): string => location.href.split("#")[0];

export const linkTo = (payload: string): string => `${here()}#scene=${payload}`;

export function embedAddress(attributes: Attributes): string {
  const given = Object.entries(attributes).filter(
    (entry): entry is [string, string] => entry[1] !== undefined,
  );
  return `${here()}#embed&${new URLSearchParams(given)}`;
}

/** Null unless this page is being shown as an embed. */
export function embedAttributes(): Attributes | null {
  const parameters = fragment();
  if (!parameters.has("embed")) return null;
  return Object.fromEntries(EMBED_ATTRIBUTES.map((name) => [name, parameters.get(name) ?? undefined]));
}

export const isLocalFile = (): boolean => location.protocol === "file:";

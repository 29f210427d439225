import type { LitElement, ReactiveController } from "lit";
import { chooseLanguage, type Language } from "../locales/index.ts";
import { type Palette, readPalette } from "../views/palette.ts";

/** What the element learns from the page around it: whether it is seen, how large, and in what language and colours. */
export class Environment implements ReactiveController {
  onScreen = false;
  /** Null until the element has been rendered once. */
  palette: Palette | null = null;
  #stalePalette = true;
  readonly #host: LitElement;
  readonly #changed: () => void;
  readonly #visibility: IntersectionObserver;
  readonly #pageLanguage: MutationObserver;
  readonly #sizes = new ResizeObserver(([{ contentRect }]) => this.#resized(contentRect));

  constructor(host: LitElement, changed: () => void) {
    this.#host = host;
    this.#changed = changed;
    this.#pageLanguage = new MutationObserver(changed);
    this.#visibility = new IntersectionObserver((entries) => {
      this.onScreen = entries[entries.length - 1].isIntersecting;
      if (this.onScreen) changed();
    });
    host.addController(this);
  }

  get language(): Language {
    const around = this.#host.closest<HTMLElement>("[lang]:not(downhill-lab)")?.lang;
    return chooseLanguage([this.#host.lang, around, document.documentElement.lang, ...navigator.languages]);
  }

  readonly recolour = (): void => {
    this.#stalePalette = true;
    this.#host.requestUpdate();
  };

  hostConnected(): void {
    this.#visibility.observe(this.#host);
    this.#sizes.observe(this.#host);
    this.#pageLanguage.observe(document.documentElement, { attributeFilter: ["lang"] });
    this.recolour();
  }

  hostDisconnected(): void {
    this.#visibility.disconnect();
    this.#sizes.disconnect();
    this.#pageLanguage.disconnect();
    this.onScreen = false;
  }

  /** A slide's type is measured from these. Any other element is spared the new styles. */
  #resized({ width, height }: DOMRectReadOnly): void {
    const slide = this.#host.renderRoot.querySelector<HTMLElement>(".lab[data-present]");
    slide?.style.setProperty("--wide", `${width / 100}px`);
    slide?.style.setProperty("--high", `${height / 100}px`);
  }

  hostUpdated(): void {
    const host = this.#host;
    if (!this.#stalePalette || !host.isConnected) return;
    this.#stalePalette = false;
    const pageHasScheme = getComputedStyle(host).colorScheme !== "normal";
    const classes = host.renderRoot.querySelector(".lab")?.classList;
    classes?.toggle("follows-page", pageHasScheme);
    classes?.toggle("dark", isDark(host));
    this.palette = readPalette(host.renderRoot);
    this.#changed();
  }
}

export const allowsMotion = (): boolean => !matchMedia("(prefers-reduced-motion: reduce)").matches;

/** What `light-dark()` would choose. */
function isDark(host: LitElement): boolean {
  const schemes = getComputedStyle(host.renderRoot.querySelector(".lab") as Element).colorScheme.split(" ");
  const systemIsDark = matchMedia("(prefers-color-scheme: dark)").matches;
  return schemes.includes("dark") && (systemIsDark || !schemes.includes("light"));
}

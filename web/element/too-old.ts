/** Runs before the rest of a bundle. In a browser that is too old for that, the element is only a message. */

/** The newest things that Downhill needs: of Chrome 109, of Firefox 115, and of Safari 16.4. */
const supported =
  "MathMLElement" in globalThis &&
  CSS.supports("container-type", "inline-size") &&
  "CompressionStream" in globalThis;

const MESSAGES = {
  en: "This browser is too old for Downhill, which needs Chrome 109, Firefox 115, Safari 16.4 or later.",
  zh: "浏览器版本过旧。Downhill 需要 Chrome 109、Firefox 115、Safari 16.4 或更新的版本。",
};

class TooOld extends HTMLElement {
  connectedCallback(): void {
    if (this.shadowRoot) return;
    const lines = Object.entries(MESSAGES).map(([lang, textContent]) =>
      Object.assign(document.createElement("p"), { lang, textContent }),
    );
    this.attachShadow({ mode: "open" }).append(...lines);
  }
}

if (!supported) customElements.define("downhill-lab", TooOld);

export {};

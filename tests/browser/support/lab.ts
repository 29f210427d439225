import { test as base, expect } from "@playwright/test";
import { coefficientsOf, lineThrough } from "./answers.ts";
import { serve } from "./server.ts";

/** The first <downhill-lab> of a page or frame, as a user meets it. */
export class Lab {
  constructor(page) {
    this.page = page;
    this.element = page.locator("downhill-lab").first();
    this.verdict = this.element.locator(".verdict");
  }

  async ready() {
    await this.element.evaluate((lab) => customElements.whenDefined("downhill-lab").then(() => lab.ready));
    return this;
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: true }).first();
  }

  async type(label, text) {
    const box = this.page.getByRole("textbox", { name: label, exact: true });
    await box.fill(text);
    await box.press("Enter");
  }

  scene() {
    return this.element.evaluate(({ scene }) => ({
      ...scene,
      data: { ...scene.data, x: scene.data.x.map((x) => [...x]), y: [...scene.data.y] },
    }));
  }

  chart(panel) {
    return this.element.locator(`downhill-${panel} .layers`);
  }

  /** Where on the page a chart draws these values. */
  async spot(panel, x, y) {
    await this.chart(panel).scrollIntoViewIfNeeded();
    const view = this.element.locator(`downhill-${panel}`);
    await expect.poll(() => view.evaluate(({ pen }) => pen !== null)).toBe(true);
    const [left, top] = await view.evaluate(({ pen }, at) => pen.pixel(...at), [x, y]);
    const box = await this.chart(panel).boundingBox();
    return [box.x + left, box.y + top];
  }

  async drag(from, to, whileHeld = () => {}) {
    await this.page.mouse.move(...from);
    await this.page.mouse.down();
    await this.page.mouse.move(...to, { steps: 8 });
    await whileHeld();
    await this.page.mouse.up();
  }

  async skipToEnd() {
    await this.element.evaluate(
      (lab) =>
        new Promise((resolve) => {
          lab.addEventListener("finish", resolve, { once: true });
          lab.seek(Infinity);
        }),
    );
  }

  /** The printed equation, "now" or "best", must come to have these coefficients, to the digits that it shows. */
  async expectEquation(which, theta) {
    await expect(async () => {
      const shown = coefficientsOf(await this.element.locator(`.equation.${which}`).innerText());
      expect(shown).toHaveLength(theta.length);
      for (const [index, value] of theta.entries())
        expect(Math.abs(shown[index] - value)).toBeLessThanOrEqual(6e-4 * Math.abs(value) + 1e-9);
    }).toPass({ timeout: 20_000 });
  }

  async expectLineThroughPoints(which) {
    const { data } = await this.scene();
    await this.expectEquation(which, lineThrough(data.x[0], data.y));
  }
}

export const test = base.extend({
  server: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const server = await serve();
      await use(server);
      server.close();
    },
    { scope: "worker" },
  ],

  /** Every test fails on an uncaught error, a breach of the CSP, or a request to another server. */
  page: async ({ page, server }, use) => {
    const problems = [];
    page.on("pageerror", (error) => problems.push(error.stack));
    page.on(
      "console",
      (message) => /Content Security Policy/.test(message.text()) && problems.push(message.text()),
    );
    page.on("request", (request) => {
      if (/^https?:/.test(request.url()) && new URL(request.url()).origin !== new URL(server.site).origin)
        problems.push(request.url());
    });
    await use(page);
    expect(problems).toEqual([]);
  },

  /** The site, freshly opened. */
  lab: async ({ page, server }, use) => {
    await page.goto(server.site);
    await use(await new Lab(page).ready());
  },

  /** Opens an author's page with this markup, and the script before it. */
  host: async ({ page, server }, use) => {
    await use(async (markup, { headers, lang = "en" } = {}) => {
      const html = `<!doctype html><html lang="${lang}"><title>Host</title><script src="${server.site}downhill.js"></script>${markup}`;
      await page.goto(
        server.add("/host.html", html, { "content-type": "text/html; charset=utf-8", ...headers }),
      );
      return new Lab(page).ready();
    });
  },
});

export { expect };

import { readFileSync } from "node:fs";
import puppeteer from "puppeteer-core";
import which from "which";
import { coefficientsOf } from "../browser/support/answers.ts";
import { expect, test } from "../browser/support/lab.ts";
import { STRICT_CSP } from "../browser/support/server.ts";
import { project, SNIPPET, SNIPPET_FIT, webKit } from "./support.ts";

async function firefox() {
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: which.sync("firefox-esr", { nothrow: true }) ?? which.sync("firefox"),
    extraPrefsFirefox: { "security.fileuri.strict_origin_policy": true },
    defaultViewport: { width: 1366, height: 768 },
  });
  return Object.assign(await browser.newPage(), { close: () => browser.close() });
}

async function playToTheEnd() {
  await customElements.whenDefined("downhill-lab");
  const lab = document.querySelector("downhill-lab");
  await lab.ready;
  // The site has begun to play by itself.
  lab.seek(0);
  lab.setAttribute("speed", "10");
  lab.setAttribute("panels", "fit landscape cost table step sweep surface");
  await lab.ready;
  lab.play();
  const { detail } = await new Promise((done) => lab.addEventListener("finish", done));
  const png = await lab.toPng("fit");
  return {
    ...detail,
    equation: lab.shadowRoot.querySelector(".equation.now").textContent,
    pngBytes: png.size,
    alert: document.querySelector("[role=alert]")?.textContent ?? "",
  };
}

for (const [name, launch] of Object.entries({ Firefox: firefox, WebKitGTK: webKit })) {
  test(`the site, an embed and the single file run in ${name}`, async ({ server }) => {
    const embed = `<!doctype html><script src="${server.site}downhill.js"></script>${SNIPPET}`;
    const tutorialFit = [68.51785714, 187.94642857];
    const pages = {
      site: [server.site, tutorialFit],
      embed: [server.add("/embed.html", embed, { "content-security-policy": STRICT_CSP }), SNIPPET_FIT],
      file: [
        `file://${project({ "alone.html": readFileSync("dist/downhill.html") }).folder}/alone.html`,
        tutorialFit,
      ],
    };
    const page = await launch();
    try {
      for (const [kind, [address, theta]] of Object.entries(pages)) {
        await page.goto(address);
        const outcome = await page.evaluate(playToTheEnd);
        await page.screenshot({ path: test.info().outputPath(`${kind}.png`), fullPage: true });
        expect(outcome).toMatchObject({
          verdict: "converged",
          alert: "",
          theta: theta.map((value) => expect.closeTo(value, 3)),
        });
        expect(coefficientsOf(outcome.equation)).toEqual(theta.map((value) => Number(value.toPrecision(4))));
        expect(outcome.pngBytes).toBeGreaterThan(5000);
      }
    } finally {
      await page.close();
    }
  });
}

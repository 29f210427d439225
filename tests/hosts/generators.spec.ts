import { readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { Lab } from "../browser/support/lab.ts";
import { project, SNIPPET, SNIPPET_FIT, whileServing } from "./support.ts";

const script = readFileSync("dist/downhill.js");

async function expectWorking(page) {
  const lab = await new Lab(page).ready();
  await page.getByRole("textbox", { name: "Learning rate" }).fill("");
  // The point is one of MkDocs Material's global keys.
  await page.keyboard.type("0.25\n");
  await lab.skipToEnd();
  await lab.expectEquation("now", SNIPPET_FIT);
  expect((await lab.scene()).runs[0].rate).toBe(0.25);
  await page.screenshot({ path: test.info().outputPath("page.png") });
}

test("MkDocs Material, with instant navigation", async ({ page }) => {
  const { folder, run } = project({
    "mkdocs.yml":
      "site_name: Host\ntheme:\n  name: material\n  font: false\n  features: [navigation.instant]\nextra_javascript: [downhill.js]\n",
    "docs/downhill.js": script,
    "docs/index.md": "# Home\n\n[To the lesson](lesson.md)\n",
    "docs/lesson.md": `# Lesson\n\n<div>\n${SNIPPET}\n</div>\n`,
    "docs/next.md": "# Next\n",
  });
  await whileServing(`${folder}/site`, async (address) => {
    // Instant navigation takes only links that the site map lists.
    run("sh", "-c", `echo 'site_url: ${address}' >> mkdocs.yml && mkdocs build --quiet`);
    await page.goto(address, { waitUntil: "networkidle" });
    await page.evaluate(() => Object.assign(window, { samePage: true }));
    for (let visit = 0; visit < 2; visit++) {
      await page.getByText("To the lesson").click();
      await expectWorking(page);
      await page.goBack();
    }
    expect(await page.evaluate(() => window.samePage)).toBe(true);
  });
});

test("Sphinx, from file://", async ({ page }) => {
  const { folder, run } = project({
    "conf.py": 'html_static_path = ["_static"]\nhtml_js_files = ["downhill.js"]\n',
    "_static/downhill.js": script,
    "index.rst": `Lesson\n======\n\n.. raw:: html\n\n   ${SNIPPET}\n`,
  });
  run("sphinx-build", "-q", ".", "out");
  await page.goto(`file://${folder}/out/index.html`);
  await expectWorking(page);
});

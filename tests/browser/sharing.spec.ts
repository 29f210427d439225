import { readFileSync, writeFileSync } from "node:fs";
import { basename, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, Lab, test } from "./support/lab.ts";

/** A scene with an edit, a race, a seed, a view and a step. */
async function setUp(page, lab) {
  await lab.chooseLesson("batch-size");
  await page.mouse.click(...(await lab.spot("fit", 1, 20)));
  await lab.openSettings();
  await lab.type("Seed", "5");
  await lab.togglePanels("step");
  await lab.typeStep(17);
  await expect(page.getByText("From step 17 to step 18")).toBeVisible();
  return { scene: await lab.scene(), equation: await page.locator(".equation.now").innerText() };
}

async function expectSame(where, { scene, equation }) {
  const lab = await new Lab(where).ready();
  await expect(where.locator(".equation.now")).toHaveText(equation);
  expect(await lab.scene()).toEqual(scene);
}

async function saved(page, lab, button) {
  const saving = page.waitForEvent("download");
  await lab.button(button).click();
  const download = await saving;
  const path = test.info().outputPath(download.suggestedFilename());
  await download.saveAs(path);
  return path;
}

test("a link shows the same scene to someone else", async ({ page, lab, browser }) => {
  const original = await setUp(page, lab);
  await lab.share("link");
  const other = await browser.newPage();
  await other.goto(await page.getByRole("textbox", { name: "Link" }).inputValue());
  await expectSame(other, original);
  await other.close();
});

test("a damaged link gives a message, and the reader's own work", async ({ page, lab, server }) => {
  const original = await setUp(page, lab);
  await lab.share("link");
  const link = await page.getByRole("textbox", { name: "Link" }).inputValue();
  await page.goto(server.add("/away.html", "away"));
  await page.goto(link.slice(0, -9));
  await expect(page.getByRole("alert")).toContainText("damaged");
  expect((await (await lab.ready()).scene()).data).toEqual(original.scene.data);
});

test("the tag, the sandboxed iframe and the offline page all show the scene", async ({
  page,
  lab,
  server,
  context,
}) => {
  const original = await setUp(page, lab);
  await lab.share("embed");
  await page.getByLabel("Lock the points").check();
  original.scene.view.locked = true;
  await expect(page.locator("dialog downhill-fit .hint")).toHaveText(
    "The model at each step, among the points",
  );
  await lab.type("Caption", '</script><b>"{{ mine }}"');
  await expect(page.locator("dialog textarea").first()).toHaveValue(/caption/);
  const [tag, iframe] = await page
    .locator("dialog textarea")
    .evaluateAll((boxes) => boxes.map(({ value }) => value));
  const offline = await saved(page, lab, "Save as an offline page");

  await page.goto(server.add("/tag.html", `<!doctype html><meta charset="utf-8">${tag}`));
  await expectSame(page, original);
  await page.goto(
    server.add(
      "/frame.html",
      `<!doctype html>${iframe.replace("<iframe", '<iframe sandbox="allow-scripts"')}`,
    ),
  );
  await expectSame(page.frameLocator("iframe"), original);
  // All that is left of the site's header is a title for screen readers.
  const header = page.frameLocator("iframe").locator("header");
  await expect(header.locator("*")).toHaveClass(["unseen"]);
  expect(await header.evaluate(({ offsetHeight }) => offsetHeight)).toBe(0);
  expect(
    await page
      .frameLocator("iframe")
      .locator("slot.caption")
      .evaluate((slot) => [slot.assignedNodes().length, slot.textContent]),
  ).toEqual([0, '</script><b>"{{ mine }}"']);
  await context.setOffline(true);
  await page.goto(pathToFileURL(offline).href);
  await expectSame(page, original);
  await expect(page.locator("slot.caption")).toHaveText('</script><b>"{{ mine }}"');
});

test("a simple scene is embedded as attributes that an author can read", async ({ page, lab }) => {
  await lab.element.evaluate((element) => element.setData({ x: [1, 2], y: [3, 5] }));
  await lab.type("Learning rate", "0.2");
  await lab.share("embed");
  await expect(page.locator("dialog textarea").first()).toHaveValue(
    /<downhill-lab points="1,3 2,5" rate="0.2"><\/downhill-lab>$/,
  );
});

test("a scene too large for a link is saved as a file or an offline page, and both open again", async ({
  page,
  lab,
}) => {
  await lab.generate(20_000);
  await lab.skipToEnd();
  const original = { scene: await lab.scene(), equation: await page.locator(".equation.now").innerText() };
  await lab.share("link");
  await expect(page.getByText("too large for a link")).toBeVisible();
  const file = await saved(page, lab, "Scene file");
  await page.keyboard.press("Escape");
  await lab.share("embed");
  const offline = await saved(page, lab, "Save as an offline page");
  await page.keyboard.press("Escape");

  await lab.chooseLesson("outlier");
  await lab.openFile(file);
  await expectSame(page, original);
  await page.goto(pathToFileURL(offline).href);
  await (await lab.ready()).skipToEnd();
  await expectSame(page, original);
});

test("an embed made after watching a run starts at the beginning, with the preview's changes", async ({
  page,
  lab,
}) => {
  await lab.skipToEnd();
  await lab.share("embed");
  await page.getByLabel("Play at once").check();
  const preview = new Lab(page.locator("dialog"));
  await preview.chooseLoss("huber");
  const tag = page.locator("dialog textarea").first();
  await expect(tag).toHaveValue(/loss="huber" autoplay>/);
  await page.getByLabel("Lock the points").check();
  await expect(tag).toHaveValue(/loss="huber" locked="true" autoplay>/);
  await preview.typeStep(3);
  await expect(tag).toHaveValue(/step="3"/);

  await page.keyboard.press("Escape");
  await expect.poll(() => lab.scene()).toMatchObject({ model: { loss: "huber" }, view: { locked: false } });
  await lab.share("embed");
  await expect(tag).toHaveValue(/loss="huber" locked="true".* autoplay>/);
});

test("a cancelled run is exported as far as it went", async ({ page, lab }) => {
  await lab.openSettings();
  await lab.type("Step limit", "1e12");
  await page.getByLabel("Stop when").selectOption("never");
  await lab.button("Cancel").click();
  const [steps] = (await page.getByText("Cancelled at step").innerText()).replaceAll(",", "").match(/\d+/);
  await lab.share("export");
  expect(readFileSync(await saved(page, lab, "NumPy script"), "utf8")).toContain(`range(${steps})`);
});

test("the offline page keeps the language that the site was in", async ({ page, lab }) => {
  await lab.button("中文").click();
  await lab.share("embed");
  await page.goto(pathToFileURL(await saved(page, lab, "保存为离线网页")).href);
  await expect(lab.button("播放")).toBeVisible();
});

test("large scenes and their data are named by their content", async ({ page, lab }) => {
  const names = [];
  page.on("download", (download) => names.push(download.suggestedFilename()));
  for (const last of [1, 2, 1]) {
    await lab.element.evaluate((element, last) => {
      const x = Float64Array.from({ length: 5000 }, (_, row) => Math.sin(row));
      element.setData({ x, y: x.with(4999, last) });
    }, last);
    await lab.share("embed");
    const [, src] = (await page.locator("dialog textarea").inputValue()).match(/lab src="(.*?)"/);
    expect(basename(await saved(page, lab, "Scene file"))).toBe(src);
    await page.keyboard.press("Escape");
    await lab.share("export");
    const [, data] = readFileSync(await saved(page, lab, "NumPy script"), "utf8").match(
      /genfromtxt\("(.*?)"/,
    );
    await expect.poll(() => names.at(-1)).toBe(data);
    await page.keyboard.press("Escape");
  }
  expect(names.slice(6)).toEqual(names.slice(0, 3));
  expect(new Set(names).size).toBe(5);
});

test("the history, the charts and the script are exported", async ({ page, lab }) => {
  await lab.chooseLesson("one-weight");
  await lab.share("export");
  const lines = readFileSync(await saved(page, lab, "History (CSV)"), "utf8")
    .trim()
    .split("\n");
  expect([lines[0], lines.length]).toEqual(["step,w,cost", 259]);
  expect(Number(lines[3].split(",")[1])).toBeCloseTo(31.257098464, 9);

  for (const chart of ["Fit", "Landscape", "Cost"]) {
    const png = readFileSync(await saved(page, lab, `${chart} (PNG)`));
    const { width } = await lab.chart(chart.toLowerCase()).boundingBox();
    expect([png.toString("latin1", 1, 4), png.readUInt32BE(16)]).toEqual(["PNG", Math.floor(width)]);
    expect(png.length).toBeGreaterThan(5000);
  }
  expect(readFileSync(await saved(page, lab, "NumPy script"), "utf8")).toMatch(/import numpy[\s\S]*730/);
});

test("the single file works alone from file://, with no request at all", async ({ page }) => {
  const alone = test.info().outputPath("downhill.html");
  writeFileSync(alone, readFileSync("dist/downhill.html"));
  const requests = [];
  page.on("request", (request) => requests.push(request.url()));
  await page.goto(pathToFileURL(alone).href);
  const lab = await new Lab(page).ready();
  await lab.skipToEnd();
  await lab.expectLineThroughPoints("now");
  expect(requests).toEqual([pathToFileURL(resolve(alone)).href]);
});

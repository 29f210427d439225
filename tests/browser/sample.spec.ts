/** Large data is first shown from a sample. */
import { coefficientsOf } from "./support/answers.ts";
import { expect, test } from "./support/lab.ts";

const NOTE = "From a sample of 5,000 of the 1,000,000 rows; refining…";

/** Each reading of the page's clock then adds this much to it, so jobs get few slices a frame on any machine. */
const PACE_MS = { normal: 0, slow: 0.5, crawling: 20 };
const setPace = (page, pace) =>
  page.evaluate((ms) => Object.assign(window, { paceMs: ms }).paceMs, PACE_MS[pace]);

async function showMillion(lab, parts) {
  await setPace(lab.page, "slow");
  await lab.element.evaluate((element, parts) => {
    const now = performance.now.bind(performance);
    let ahead = 0;
    performance.now = () => {
      ahead += window.paceMs;
      return now() + ahead;
    };
    window.finishes = [];
    element.addEventListener("finish", ({ detail }) => window.finishes.push(detail));
    const x = Float64Array.from({ length: 1e6 }, (_, row) => row / 1e5);
    element.scene = { ...parts, data: { x, y: x.map((value, row) => 1 + 2 * value + Math.sin(row) ** 3) } };
    element.seek(Infinity);
  }, parts);
}

/** Waits for the mark of a sample, and then keeps the whole answer far off. */
async function holdAtSample(lab, panel) {
  const view = lab.element.locator(`downhill-${panel}`);
  await view.evaluate(
    async (element, [note, ms]) => {
      while (!element.textContent.includes(note)) await new Promise(requestAnimationFrame);
      window.paceMs = ms;
    },
    [NOTE, PACE_MS.crawling],
  );
  return view;
}

test("a sample's fit is marked as one, is judged by nothing, and gives way to the whole", async ({
  page,
  lab,
}) => {
  await showMillion(lab, { model: { loss: "absolute" }, runs: [{ maxSteps: 3 }] });
  const fit = await holdAtSample(lab, "fit");
  const estimate = coefficientsOf(await fit.locator(".equation.estimate").innerText());
  expect(estimate).toEqual([expect.closeTo(1, 1), expect.closeTo(2, 1)]);
  await expect(fit).not.toContainText(/exact fit|R²/i);
  await expect(lab.chart("fit")).toHaveAccessibleName(/sample's fit: y = /);
  await expect(lab.verdict).toHaveText("");
  expect(await page.evaluate(() => window.finishes)).toEqual([]);

  await page.locator("header button[lang]").click();
  await expect(fit).toContainText("从 1,000,000 行中抽取 5,000 行");
  await page.locator("header button[lang]").click();

  await setPace(page, "normal");
  await expect(fit).not.toContainText(/sample/i, { timeout: 60_000 });
  await lab.expectEquation("best", [1, 2]);
  await expect.poll(() => page.evaluate(() => window.finishes.map(({ steps }) => steps))).toEqual([3]);
});

test("Cancel takes a sample away, and Continue finds the whole answer", async ({ page, lab }) => {
  await showMillion(lab, { model: { loss: "absolute" } });
  await holdAtSample(lab, "fit");
  await expect(page.getByText(NOTE)).toBeVisible();
  await lab.button("Cancel").click();
  await expect(page.getByText(NOTE)).toHaveCount(0);
  await expect(lab.element.locator(".equation.best, .equation.estimate")).toHaveCount(0);
  await setPace(page, "normal");
  await lab.button("Continue").click();
  await lab.expectEquation("best", [1, 2]);
});

test("a sample's sweep comes before the exact fit, and its rates can be taken", async ({ page, lab }) => {
  await showMillion(lab, {
    model: { loss: "absolute" },
    runs: [{ maxSteps: 10 }],
    view: { panels: ["sweep"] },
  });
  const sweep = await holdAtSample(lab, "sweep");
  await expect(lab.chart("sweep")).toHaveAccessibleName(/It is lowest.*From a sample/);
  await lab.chart("sweep").click();
  expect((await lab.scene()).runs[0].rate).toEqual(expect.any(Number));
  await setPace(page, "normal");
  await expect(sweep).not.toContainText("sample", { timeout: 90_000 });
  await expect(lab.chart("sweep")).toHaveAccessibleName(/It is lowest/);
});

test("a sample's sweep has the whole data's Huber δ, and so nearly its costs", async ({ page, lab }) => {
  await showMillion(lab, { model: { loss: "huber" }, runs: [{ maxSteps: 30 }] });
  await setPace(page, "normal");
  await lab.expectEquation("best", [1, 2]);
  await setPace(page, "slow");
  await lab.togglePanels("sweep");
  const sweep = await holdAtSample(lab, "sweep");
  const lowestCost = async () =>
    Number((await lab.chart("sweep").getAttribute("aria-label")).match(/lowest, ([\d.]+)/)[1]);
  const sampled = await lowestCost();
  await setPace(page, "normal");
  await expect(sweep).not.toContainText("sample", { timeout: 90_000 });
  expect((await lowestCost()) / sampled).toBeCloseTo(1, 1);
});

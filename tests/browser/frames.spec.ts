import { deviation, mean } from "d3-array";
import { lineThrough } from "./support/answers.ts";
import { expect, test } from "./support/lab.ts";

const pictures = (lab) =>
  lab.element.locator("canvas").evaluateAll((canvases) => canvases.map((canvas) => canvas.toDataURL()));

async function slowDown(page, rate) {
  await (await page.context().newCDPSession(page)).send("Emulation.setCPUThrottlingRate", { rate });
}

const setWave = (lab, rows) =>
  lab.element.evaluate((element, length) => {
    const x = Float64Array.from({ length }, (_, row) => (10 * row) / length);
    element.setData({ x, y: x.map((value, row) => value + Math.sin(row)) });
  }, rows);

for (const rows of [30, 5000]) {
  test(`on a slow device, drags and playback over ${rows} points end in the picture that a fresh start gives`, async ({
    page,
    lab,
  }) => {
    await setWave(lab, rows);
    await lab.togglePanels("surface");
    await lab.skipToEnd();
    await slowDown(page, 8);
    const before = await lab.scene();
    await lab.drag(await lab.spot("landscape", 0, 0), await lab.spot("landscape", 1, 2));
    await lab.drag(await lab.spot("fit", 0, 0), await lab.spot("fit", 2, 9));
    const { data, runs } = await lab.scene();
    // The landscape is in the coordinates of the standardized x: the mean prediction, and the slope times sd(x).
    const [[b, w], x] = [runs[0].start, before.data.x[0]];
    expect([b + w * mean(x), w * deviation(x)]).toEqual([expect.closeTo(1, 0), expect.closeTo(2, 0)]);
    const moved = [...data.y.keys()].filter((row) => data.y[row] !== before.data.y[row]);
    expect(moved.map((row) => [data.x[0][row], data.y[row]])).toEqual([
      [expect.closeTo(2, 0), expect.closeTo(9, 0)],
    ]);
    await lab.skipToEnd();
    // By the time of `finish`, the words have had their turn too.
    expect(await lab.verdict.innerText()).toContain("Converged");
    await slowDown(page, 1);
    await lab.expectLineThroughPoints("now");
    await expect(lab.element.locator(".busy")).toHaveCount(0);
    const worn = await pictures(lab);
    expect(worn).toHaveLength(4);

    await lab.element.evaluate((element) => element.parentElement.append(element));
    await expect
      .poll(async () => (await pictures(lab)).map((fresh, chart) => fresh === worn[chart]))
      .toEqual([true, true, true, true]);
  });
}

test("during a drag, a long run keeps one length, and it is finished afterwards", async ({ page, lab }) => {
  await lab.chooseLesson("scaling");
  await lab.skipToEnd();
  const scrubber = page.getByRole("slider", { name: "Position in the run" });
  await expect(scrubber).toHaveAttribute("aria-valuemax", "1000000");
  await scrubber.evaluate((slider) => {
    window.totals = new Set();
    const record = () => window.totals.add(slider.ariaValueMax);
    new MutationObserver(record).observe(slider, { attributeFilter: ["aria-valuemax"] });
    record();
  });
  const before = await lab.element.locator(".equation.now").innerText();
  await lab.drag(await lab.spot("fit", 400, 15450), await lab.spot("fit", 300, 16000), async () => {
    await expect(lab.element.locator(".equation.now")).not.toHaveText(before);
    await lab.expectLineThroughPoints("best");
    expect(await page.evaluate(() => window.totals.size)).toBeLessThanOrEqual(2);
  });
  await expect(scrubber).toHaveAttribute("aria-valuemax", "1000000");
});

test("a point among very many is moved when it is dropped, in one step of undo", async ({ lab }) => {
  const points = () => lab.element.evaluate(({ scene: { data } }) => [data.x[0][0], data.y[0]]);
  await lab.element.evaluate((element) => {
    const x = Float64Array.from({ length: 400_000 }, (_, row) => row / 40_000);
    element.setData({ x, y: x.with(0, 8) });
  });
  await lab.skipToEnd();
  await lab.drag(await lab.spot("fit", 0, 8), await lab.spot("fit", 6, 1));
  expect((await points()).map(Math.round)).toEqual([6, 1]);
  await lab.element.evaluate((element) => element.undo());
  expect(await points()).toEqual([0, 8]);
});

test("on a slow device, a prediction follows a dragged point", async ({ page, lab }) => {
  const size = page.getByLabel("size (1,000 sq ft)", { exact: true });
  const expectPrediction = async () => {
    const { data } = await lab.scene();
    const [intercept, slope] = lineThrough(data.x[0], data.y);
    await expect
      .poll(async () => Number(await page.locator("output").innerText()))
      .toBeCloseTo(intercept + 4 * slope, 2);
  };
  await lab.inMenu("data", () => lab.unfold("predict").then(() => size.fill("4")));
  await slowDown(page, 8);
  await lab.drag(await lab.spot("fit", 1, 250), await lab.spot("fit", 1, 600));
  expect((await lab.scene()).data.y[0]).toBeCloseTo(600, -1);
  await lab.openMenu("data");
  await expect(size).toHaveValue("4");
  await expectPrediction();
  // By script, so that the menu stays open.
  await lab.element.evaluate((element) => element.undo());
  await expectPrediction();
});

test("a page that gets no frames still becomes ready, and shows its answer", async ({ page, host }) => {
  await page.addInitScript(() => {
    window.requestAnimationFrame = () => 0;
  });
  const lab = await host(
    '<downhill-lab points="1,3 2,5" panels="fit landscape cost table step"></downhill-lab>',
  );
  expect((await lab.element.locator(".equation.best").textContent()).trim()).toMatch(
    /^y = 1\.0+ \+ 2\.0+·x$/,
  );
});

test("an import can be cancelled part-way, and the old data stays", async ({ page, lab }) => {
  const before = await lab.scene();
  await slowDown(page, 4);
  await lab.element.evaluate((element) => element.open(new File(["1.5,2.5\n".repeat(2e6)], "long.csv")));
  await expect
    .poll(() => page.locator("dialog progress").evaluate(({ value }) => value))
    .toBeGreaterThan(0.15);
  await lab.button("Cancel").click();
  await expect(page.locator("dialog")).toHaveCount(0);
  expect(await lab.scene()).toEqual(before);
});

test("an export can be cancelled part-way, and the next one is whole", async ({ page, lab }) => {
  const saved = [];
  page.on("download", (download) => saved.push(download.suggestedFilename()));
  await setWave(lab, 2e6);
  await lab.share("export");
  await slowDown(page, 4);
  await lab.button("Points (CSV)").click();
  await page.locator("dialog").getByRole("button", { name: "Cancel" }).click();
  await expect(page.locator("dialog progress")).toHaveCount(0);
  await slowDown(page, 1);
  await lab.button("History (CSV)").click();
  await expect.poll(() => saved).toEqual(["downhill-history.csv"]);
});

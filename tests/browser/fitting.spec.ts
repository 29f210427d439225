import { lineThrough } from "./support/answers.ts";
import { expect, test } from "./support/lab.ts";

test("edit points, play, and the line shown is the least-squares line", async ({ page, lab }) => {
  await page.mouse.click(...(await lab.spot("fit", 0.5, 600)));
  await lab.drag(await lab.spot("fit", 3.2, 730), await lab.spot("fit", 3.1, 300), async () => {
    // The exact fit follows while the point is still held.
    await expect.poll(async () => (await lab.scene()).data.y[5]).toBeLessThan(310);
    await lab.expectLineThroughPoints("best");
  });
  await page.mouse.click(...(await lab.spot("fit", 1, 250)));
  await lab.button("Delete").click();

  const { data } = await lab.scene();
  expect(data.y).toHaveLength(10);
  expect(data.y).not.toContain(250);
  expect(data.y[9]).toBeCloseTo(600, -1);

  await lab.button("Pause").click();
  await lab.setSpeed(4);
  await lab.button("Play").click();
  await expect(lab.verdict).toContainText("Converged");
  await lab.expectEquation("now", lineThrough(data.x[0], data.y));
});

test("the whole first screen is visible at 1366 by 768, and nothing overflows at 360", async ({
  page,
  lab,
}) => {
  const overflow = () =>
    page.locator("html").evaluate((root) => [root.scrollWidth - innerWidth, root.scrollHeight - innerHeight]);
  expect(Math.max(...(await overflow()))).toBeLessThanOrEqual(0);
  await page.setViewportSize({ width: 360, height: 740 });
  await lab.togglePanels("table", "step", "sweep", "surface");
  expect((await overflow())[0]).toBeLessThanOrEqual(0);
});

test("each equation stands beside its title or key, in a wide panel and a narrow one", async ({
  page,
  lab,
}) => {
  const fit = lab.element.locator("downhill-fit");
  for (const width of [1366, 375]) {
    await page.setViewportSize({ width, height: 768 });
    for (const [which, before] of Object.entries({ now: "h2", best: ".dashes" })) {
      const key = await fit.locator(before).boundingBox();
      const equation = await fit.locator(`.equation.${which}`).boundingBox();
      expect(Math.abs(equation.y + equation.height / 2 - key.y - key.height / 2)).toBeLessThan(5);
      expect(equation.x).toBeGreaterThan(key.x + key.width);
    }
  }
});

test("the house prices stop early, say why, and are cured in one click", async ({ page, lab }) => {
  await lab.chooseLesson("houses-batch");
  await expect(page.getByText("The intercept has hardly left")).toBeHidden();
  await lab.pick("playback", "Skip to the end");
  await expect(lab.verdict).toContainText("Stopped early: The cost is 52% above the lowest.");
  await expect(page.getByText("The intercept has hardly left")).toBeVisible();
  await lab.expectEquation("now", [7.0875, 33.3989]);
  await lab.button("Why?").click();
  await expect(page.locator(".why")).toContainText(/1\.63e−5[\s\S]*782,251[\s\S]*8,800,000,000/);

  await lab.setSpeed(4);
  await lab.button("Standardize x").click();
  await expect(lab.verdict).toContainText("Converged");
  await lab.expectEquation("now", [1771.8085, 28.7766]);
});

test("stepping, typing a step and resetting show the tutorial's iterates", async ({ page, lab }) => {
  await lab.chooseLesson("one-weight");
  for (const [press, w] of [
    ["Step forward", 20.9172],
    ["Step forward", 31.2571],
    ["Step back", 20.9172],
    ["Back to the start", 10],
  ]) {
    await lab.button(press).click();
    await lab.expectEquation("now", [w]);
  }
  await lab.typeStep(10);
  await lab.expectEquation("now", [96.5383]);
  await page.getByRole("slider", { name: "Position in the run" }).press("End");
  await expect(lab.verdict).toContainText("257 steps");
});

test("a run that blows up is named, shows no NaN, and is cured", async ({ page, lab }) => {
  await lab.type("Learning rate", "1e6");
  await lab.skipToEnd();
  await expect(lab.verdict).toContainText(/Diverged.*past the stable limit of 0\.322/);
  await expect(page.getByText(/NaN|Infinity/)).toHaveCount(0);
  await lab.button("Use the automatic rate").click();
  await lab.skipToEnd();
  await expect(lab.verdict).toContainText("Converged");
});

test("a bad value or a meaningless pair is named at its field, and the scene stays", async ({
  page,
  lab,
}) => {
  const before = await lab.scene();
  await lab.type("Learning rate", "fast");
  await expect(page.getByRole("alert")).toContainText(/Learning rate.*fast/);
  expect(await lab.scene()).toEqual(before);

  await lab.openSettings();
  await lab.type("Batch size", "2");
  await lab.chooseMethod("line-search");
  await expect(page.getByRole("alert")).toContainText(/line search/);
  expect((await lab.scene()).runs[0].method).toBe("plain");
});

test("no points, one point and equal x are explained", async ({ page, lab }) => {
  await lab.pick("data", "Clear");
  await expect(page.getByText("Click here to add a point")).toBeVisible();
  await page.mouse.click(...(await lab.spot("fit", 2, 300)));
  await expect(page.getByText("One point is not enough")).toBeVisible();
  await page.mouse.click(...(await lab.spot("fit", 2, 600)));
  await expect(page.getByText("All the points have the same x")).toBeVisible();
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("dragging the start or the line moves the start, in one step of undo", async ({ page, lab }) => {
  await lab.drag(await lab.spot("landscape", 420, -150), await lab.spot("landscape", 100, 50));
  const { start } = (await lab.scene()).runs[0];
  expect(Math.hypot(start[0] - 100, start[1] - 50)).toBeLessThan(3);

  await lab.button("Pause").click();
  await lab.element.evaluate((element) => element.seek(0));
  await lab.expectEquation("now", start);
  await lab.drag(await lab.spot("fit", 2, start[0] + 2 * start[1]), await lab.spot("fit", 2, 700));
  const [b, w] = (await lab.scene()).runs[0].start;
  expect(b + 2 * w).toBeCloseTo(700, -1);

  await page.keyboard.press("Control+z");
  expect((await lab.scene()).runs[0].start).toEqual(start);
});

test("points can be chosen, nudged, added and deleted by keyboard alone", async ({ page, lab }) => {
  await lab.chart("fit").focus();
  for (const key of ["ArrowRight", "ArrowRight", "Shift+ArrowUp"])
    await page.keyboard.press(key, { delay: 50 });
  await expect(page.getByRole("status")).toContainText("Point 7: size (1,000 sq ft) 1.3");
  expect((await lab.scene()).data.y[6]).toBeGreaterThan(400);
  await page.keyboard.press("Delete", { delay: 50 });
  expect((await lab.scene()).data.x[0]).not.toContain(1.3);
  await page.keyboard.press("Enter");
  expect((await lab.scene()).data.y).toHaveLength(10);
  await lab.expectLineThroughPoints("best");
});

test("zoom, pan, showing all the data, and a prediction", async ({ page, lab }) => {
  const home = await lab.spot("fit", 1, 250);
  await lab.button("Zoom in").click();
  await expect.poll(() => lab.spot("fit", 1, 250)).not.toEqual(home);
  const [left] = (await lab.scene()).view.zoom;
  await lab.drag([300, 200], [200, 200]);
  expect((await lab.scene()).view.zoom[0]).toBeGreaterThan(left);
  await lab.button("Show all the data").click();
  await expect.poll(() => lab.spot("fit", 1, 250)).toEqual(home);

  // Ctrl and the wheel zoom about the pointer.
  const apart = async () => (await lab.spot("fit", 2, 250))[0] - (await lab.spot("fit", 1, 250))[0];
  const before = await apart();
  await page.mouse.move(...home);
  await page.keyboard.down("Control");
  await page.mouse.wheel(0, -100);
  await page.keyboard.up("Control");
  await expect.poll(apart).toBeGreaterThan(1.1 * before);
  const [x, y] = await lab.spot("fit", 1, 250);
  expect(Math.hypot(x - home[0], y - home[1])).toBeLessThan(6);

  await lab.unfold("predict");
  await page.getByLabel("size (1,000 sq ft)", { exact: true }).fill("4");
  await expect(page.locator("output")).toHaveText("820.304");
});

test.describe("by touch", () => {
  test.use({ hasTouch: true, isMobile: true, viewport: { width: 360, height: 640 } });

  async function swipe(page, [x, y], rise) {
    const device = await page.context().newCDPSession(page);
    await device.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x, y }] });
    for (let step = 1; step <= 10; step++) {
      await device.send("Input.dispatchTouchEvent", {
        type: "touchMove",
        touchPoints: [{ x, y: y - (rise * step) / 10 }],
      });
    }
    await device.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  }

  test("a scroll that starts on the rate's slider leaves the rate", async ({ page, lab }) => {
    const slider = page.getByRole("slider", { name: "Learning rate" });
    const [{ x, y }, before, top] = [
      await slider.boundingBox(),
      await lab.scene(),
      await page.evaluate(() => scrollY),
    ];
    await swipe(page, [x + 30, y + 14], 120);
    await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(top);
    expect(await lab.scene()).toEqual(before);
  });

  test("a tap on the chart that leaves a text box adds no point", async ({ page, lab }) => {
    await page.getByRole("textbox", { name: "Learning rate" }).tap();
    await page.touchscreen.tap(...(await lab.spot("fit", 0.5, 600)));
    expect((await lab.scene()).data.y).toHaveLength(10);
    await page.touchscreen.tap(...(await lab.spot("fit", 1.5, 700)));
    expect((await lab.scene()).data.y).toHaveLength(11);
  });

  test("a point is dragged and deleted, and a swipe elsewhere scrolls the page", async ({ page, lab }) => {
    await swipe(page, await lab.spot("fit", 1, 250), 80);
    const { data } = await lab.scene();
    expect(data.y[0]).toBeGreaterThan(400);
    expect(await page.evaluate(() => scrollY)).toBe(0);

    await page.touchscreen.tap(...(await lab.spot("fit", 3.2, 730)));
    await lab.button("Delete").tap();
    expect((await lab.scene()).data.y).not.toContain(730);

    await lab.skipToEnd();
    await swipe(page, await lab.spot("fit", 3, 100), 150);
    await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(50);
    expect((await lab.scene()).view.zoom).toBeNull();
  });
});

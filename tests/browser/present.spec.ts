import { LESSON_IDS } from "../../web/lessons/index.ts";
import { chartOf, smallestType, spills } from "./support/charts.ts";
import { expect, test } from "./support/lab.ts";

const slide = (attributes, width = 960, height = 540, style = "") =>
  `<body style="margin: 0"><div style="width: ${width}px; height: ${height}px; ${style}"><downhill-lab present ${attributes}></downhill-lab></div>`;
const stepOf = async (lab) => (await lab.scene()).view.step;

for (const [width, height, lang] of [
  [960, 540, "en"],
  [960, 540, "zh"],
  [1920, 1080, "en"],
]) {
  test(`every lesson fills ${width}×${height} with large type and no scrolling, in ${lang}`, async ({
    page,
    host,
  }) => {
    await page.setViewportSize({ width, height });
    const lab = await host(slide("", width, height), { lang });
    const check = async (id) => {
      await expect.poll(() => spills(lab), id).toEqual([]);
      expect(await smallestType(lab), id).toBeGreaterThanOrEqual(width > 1000 ? 24 : 18);
      expect(await lab.element.boundingBox(), id).toEqual({ x: 0, y: 0, width, height });
      expect((await lab.chart("fit").boundingBox()).height, id).toBeGreaterThan(0.45 * height);
    };
    await check("no lesson");
    for (const id of LESSON_IDS) {
      await lab.element.evaluate((element, lesson) => element.setAttribute("lesson", lesson), id);
      await lab.ready();
      await check(id);
      await lab.skipToEnd();
      await check(id);
    }
  });
}

test("with every panel it still fills its box, and any one can be maximised and put back", async ({
  host,
}) => {
  const panels = ["fit", "landscape", "cost", "table", "step", "sweep", "surface"];
  const lab = await host(slide(`panels="${panels.join(" ")}"`, 1280, 720));
  await expect.poll(() => spills(lab)).toEqual([]);
  for (const panel of panels) {
    const view = lab.element.locator(`downhill-${panel}`);
    await view.hover();
    await view.getByRole("button", { name: "Maximise" }).click();
    await expect.poll(async () => (await view.boundingBox()).width, panel).toBeGreaterThan(1150);
    expect((await view.boundingBox()).height, panel).toBeGreaterThan(450);
    await expect(lab.element.locator(".panel:not(.strip):visible")).toHaveCount(1);
    await view.hover();
    await view.getByRole("button", { name: "Show the other panels" }).click();
    await expect(lab.element.locator(".panel:visible")).toHaveCount(panels.length);
  }
});

test("its charts are sharp under a CSS transform, even one that comes later, and the pointer still finds a point", async ({
  page,
  host,
}) => {
  const lab = await host(slide("", 640, 360, "transform: scale(2); transform-origin: 0 0"));
  const sharpness = () =>
    lab.element
      .locator("downhill-fit canvas")
      .evaluate((canvas) => canvas.width / canvas.getBoundingClientRect().width);
  await expect.poll(sharpness).toBeCloseTo(1, 1);
  await lab.element.evaluate(({ parentElement }) => {
    parentElement.style.scale = "1.06";
  });
  await page.setViewportSize({ width: 1400, height: 800 });
  await expect.poll(async () => Math.abs((await sharpness()) - 1)).toBeLessThan(0.02);

  const [left, top] = await lab.element
    .locator("downhill-fit")
    .evaluate(({ viewport }) => viewport.pixel([2.4, 600]));
  const box = await lab.chart("fit").boundingBox();
  await page.mouse.move(box.x + 2.12 * left, box.y + 2.12 * top);
  await expect.poll(async () => (await chartOf(lab, "fit")).tooltip?.[0]).toBe("Point 9");
});

test("the site presents, is driven by Space and the arrows whatever was clicked, and goes back with the work intact", async ({
  page,
  lab,
}) => {
  await lab.chooseLesson("slope-intercept");
  await lab.button("Present").click();
  await expect(lab.element).toHaveAttribute("present", "");
  for (const key of ["ArrowRight", "ArrowRight", "PageDown", "ArrowLeft"]) await page.keyboard.press(key);
  await expect.poll(() => stepOf(lab)).toBe(2);

  await expect(lab.element.getByText("creeps along the valley")).toBeHidden();
  await lab.button("Show the answer").click();
  await expect(lab.element.getByText("creeps along the valley")).toBeVisible();
  await page.keyboard.press("Space");
  await expect(lab.button("Pause")).toBeVisible();
  await page.keyboard.press("Space");
  await expect(lab.button("Play")).toBeVisible();
  await expect(lab.element.getByText("creeps along the valley")).toBeVisible();

  await lab.drag(await lab.spot("landscape", 350, -100), await lab.spot("landscape", 200, -50));
  const { runs } = await lab.scene();
  for (const key of ["Home", "ArrowRight"]) await page.keyboard.press(key);
  await expect.poll(() => stepOf(lab)).toBe(1);

  await page.keyboard.press("Escape");
  await expect(lab.element).not.toHaveAttribute("present");
  await expect(lab.button("Present")).toBeFocused();
  await page.keyboard.press("ArrowRight");
  expect(await lab.scene()).toMatchObject({ runs, view: { step: 1 } });
});

test("on a slide it takes the keys only while it has the focus", async ({ page, host }) => {
  const lab = await host(
    `${slide("")}<script>heard = []; addEventListener("keydown", ({ key }) => heard.push(key))</script>`,
  );
  await page.keyboard.press("ArrowRight");
  await lab.button("Step forward").click();
  await page.keyboard.press("ArrowRight");
  await expect.poll(() => stepOf(lab)).toBe(2);
  expect(await page.evaluate("heard")).toEqual(["ArrowRight"]);
});

test("the forward key alone carries a lesson to its answer and on to the next lesson", async ({
  page,
  lab,
}) => {
  await lab.chooseLesson("learning-rate");
  await lab.button("Present").click();
  await page.keyboard.press("End");
  await expect(lab.element.locator(".race")).toContainText(/✓ \d+ steps/);
  await expect(lab.button("Show the answer")).toBeVisible();
  await page.keyboard.press("PageDown");
  await expect(lab.element.getByText("on the right road")).toBeVisible();
  await page.keyboard.press("PageDown");
  await expect(lab.element.getByRole("heading", { name: /1, 8 and all 64 points/ })).toBeVisible();
  expect(await lab.scene()).toMatchObject({ lesson: "batch-size", view: { step: 0 } });
});

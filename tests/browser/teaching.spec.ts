import AxeBuilder from "@axe-core/playwright";
import { lineThrough } from "./support/answers.ts";
import { expect, test } from "./support/lab.ts";

test("the worked step shows the tutorial's arithmetic, and the history its iterates", async ({
  page,
  lab,
}) => {
  await page.getByLabel("Lesson").selectOption("one-weight");
  await lab.button("Worked step").click();
  const panel = page.locator("downhill-step");
  await expect(panel.locator("math").last()).toHaveText("w←10.0000−0.01·(−1091.7)=20.9172");
  // Row 1 is (1, 250): predicted 10, so the residual is -240 and its share -240 × 1 / 10.
  await expect(panel.locator("tbody tr").first().locator("td")).toHaveText([
    "250.0",
    "10.00",
    "−240.0",
    "−24.00",
  ]);
  await lab.button("History").click();
  await expect(panel.locator("tbody tr").nth(2)).toContainText("31.25710");
  await expect(panel.locator("tbody tr").last()).toContainText("257");
});

test("a race of one method at two rates is tabled", async ({ page, lab }) => {
  await lab.type("Learning rate", "0.1");
  await lab.button("Race another run").click();
  await lab.type("Learning rate", "0.4");
  await lab.skipToEnd();
  await expect(page.locator(".race tbody tr")).toHaveText([
    /Learning rate 0\.1[\s\S]*Converged/,
    /Learning rate 0\.4[\s\S]*Diverged/,
  ]);
});

test("a click on the sweep takes that rate", async ({ page, lab }) => {
  await lab.button("Rate sweep").click();
  await page.mouse.click(
    (await lab.spot("sweep", -2, 0))[0],
    (await lab.chart("sweep").boundingBox()).y + 60,
  );
  expect(Math.log10((await lab.scene()).runs[0].rate)).toBeCloseTo(-2, 0);
});

test("the surface turns by pointer and by key", async ({ page, lab }) => {
  await lab.button("3-D").click();
  await lab.chart("surface").scrollIntoViewIfNeeded();
  const picture = () => lab.chart("surface").evaluate((layers) => layers.children[0].toDataURL());
  const { x, y } = await lab.chart("surface").boundingBox();
  for (const turn of [
    () => lab.drag([x + 50, y + 50], [x + 120, y + 60]),
    () => page.keyboard.press("ArrowLeft"),
  ]) {
    const before = await picture();
    await turn();
    await expect.poll(picture).not.toBe(before);
  }
});

test("a held-out point leaves the fit and gets its own cost", async ({ page, lab }) => {
  await page.mouse.click(...(await lab.spot("fit", 1, 250)));
  await lab.button("Hold out").click();
  const { data } = await lab.scene();
  const [b, w] = lineThrough(data.x[0].slice(1), data.y.slice(1));
  await lab.skipToEnd();
  await lab.expectEquation("now", [b, w]);
  await expect(page.locator("downhill-cost .reading")).toContainText(
    `held out ${Math.round((b + w - 250) ** 2 / 2).toLocaleString("en")}`,
  );
});

test.describe("in a Chinese browser", () => {
  test.use({ locale: "zh-CN" });

  test("the site starts in Chinese, errors too, and remembers a switch", async ({ page, lab }) => {
    await lab.type("学习率", "-1");
    await expect(page.getByRole("alert")).toContainText("学习率不能是");
    await lab.button("English").click();
    await expect(page.getByRole("alert")).toContainText("Learning rate");
    await page.reload();
    await expect(lab.button("Play")).toBeVisible();
  });
});

test("with reduced motion, an edit does not set playback going", async ({ page, lab }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await page.mouse.click(...(await lab.spot("fit", 0.5, 600)));
  await lab.expectLineThroughPoints("best");
  await expect(lab.button("Play")).toBeVisible();
});

for (const colorScheme of ["light", "dark"]) {
  for (const locale of ["en-US", "zh-CN"]) {
    test.describe(`${colorScheme}, ${locale}`, () => {
      test.use({ colorScheme, locale });

      test("axe finds nothing with every panel, fold and dialog open", async ({ page, lab }) => {
        const expectClean = async () => {
          const { violations } = await new AxeBuilder({ page })
            .options({ rules: { "target-size": { enabled: true } } })
            .analyze();
          expect(
            violations.flatMap(({ id, nodes }) =>
              nodes.map(({ target, failureSummary }) => [id, target, failureSummary].join()),
            ),
          ).toEqual([]);
        };
        await page.locator("header select").selectOption("learning-rate");
        await page.locator("downhill-controls .tab ~ .quiet").first().click();
        for (let panel = 3; panel < 7; panel++)
          await page.locator("downhill-controls .chips [aria-pressed]").nth(panel).click();
        for (const fold of await page.locator("summary").all()) await fold.click();
        await lab.skipToEnd();
        await page.locator(".verdict [aria-expanded]").click();
        await expectClean();

        for (let dialog = 1; dialog <= 3; dialog++) {
          await page.locator("header button").nth(dialog).click();
          await expect(page.locator("dialog button").nth(1)).toBeVisible();
          await expectClean();
          await page.keyboard.press("Escape");
        }
        await page.locator("header select").selectOption("recent");
        await expect(page.locator("dialog p").first()).toBeVisible();
        await expectClean();
        await page.keyboard.press("Escape");
        await lab.element.evaluate((element) => element.open("a,b\n1,2\n2,NA\n3,7\n"));
        await expect(page.locator("dialog table")).toBeVisible();
        await expectClean();
      });
    });
  }
}

import { expect, test } from "./support/lab.ts";

const firstPoint = (lab) => lab.element.evaluate(({ scene: { data } }) => [data.x[0][0], data.y[0]]);

/** A diagonal of points, with the first one apart at (0, `height`). */
const setDiagonal = (lab, rows, height) =>
  lab.element.evaluate(
    (element, [length, first]) => {
      const x = Float64Array.from({ length }, (_, row) => (10 * row) / length);
      element.setData({ x, y: x.with(0, first) });
      element.pause();
    },
    [rows, height],
  );

test("changing a run's option does not start the preparation again", async ({ lab }) => {
  const { before, after } = await lab.element.evaluate(async (element) => {
    const frame = () => new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)));
    const progress = () => element.shadowRoot.querySelector(".waiting progress")?.value;
    const x = Float64Array.from({ length: 2e6 }, (_, row) => Math.sin(row));
    const y = x.map((value, row) => value + Math.cos(7 * row));
    element.scene = { data: { x, y }, model: { loss: "absolute", degree: 8 } };
    while (!(progress() > 0.21)) await frame();
    const before = progress();
    element.setAttribute("rate", "0.01");
    await frame();
    await frame();
    return { before, after: progress() };
  });
  expect(after).toBeGreaterThanOrEqual(before);
});

for (const rows of [30, 400_000]) {
  test.describe(`a drag of one of ${rows} points`, () => {
    const INTERRUPTIONS = {
      "a script sets other data": (lab) => setDiagonal(lab, rows, 7),
      "undo brings other data back": async (lab) => {
        // With few points, the drag so far is itself a step of undo.
        for (let undone = 0; undone < (rows > 30 ? 1 : 2); undone++)
          await lab.element.evaluate((element) => element.undo());
      },
      // By keyboard, since the mouse is held.
      "a lesson is opened": async (lab) => {
        await lab.button("Lessons").press("Enter");
        await lab.button("9. An outlier under three losses").press("Enter");
      },
      "its chart is removed with the data": (lab) =>
        lab.element.evaluate((element) => {
          element.scene = { data: { x: [1, 2], y: [3, 5] }, view: { panels: ["cost"] } };
        }),
    };

    for (const [name, interrupt] of Object.entries(INTERRUPTIONS)) {
      test(`ends when ${name}`, async ({ page, lab }) => {
        await setDiagonal(lab, rows, 8);
        await lab.skipToEnd();
        const [from, to] = [await lab.spot("fit", 0, 8), await lab.spot("fit", 6, 1)];
        let replaced = null;
        await lab.drag(from, to, async () => {
          await page.evaluate(() => {
            const element = document.querySelector("downhill-lab");
            // Read in the change event, before any frame can remove the chart.
            window.seen = [];
            element.addEventListener("change", () => {
              const { x, y } = element.scene.data;
              window.seen.push([x[0][0], y[0]]);
            });
          });
          await interrupt(lab);
          replaced = await page.evaluate(() => window.seen.filter(([x]) => Math.round(x) !== 6).at(-1));
          await page.mouse.move(to[0] + 20, to[1] - 20, { steps: 3 });
        });
        await lab.ready();
        expect(await firstPoint(lab)).toEqual(replaced);
      });
    }
  });
}

test("a point among very many stays where it was if its chart is removed before the drop", async ({
  lab,
}) => {
  await setDiagonal(lab, 400_000, 8);
  await lab.skipToEnd();
  await lab.drag(await lab.spot("fit", 0, 8), await lab.spot("fit", 6, 1), async () => {
    await lab.element.evaluate((element) => element.setAttribute("panels", "cost"));
    await expect(lab.chart("fit")).toHaveCount(0);
  });
  expect(await firstPoint(lab)).toEqual([0, 8]);
});

test("a drag of the start does not carry on into other data", async ({ page, lab }) => {
  await setDiagonal(lab, 30, 8);
  await lab.skipToEnd();
  const to = await lab.spot("landscape", 1, 2);
  await lab.drag(await lab.spot("landscape", 0, 0), to, async () => {
    await setDiagonal(lab, 40, 2);
    await lab.ready();
    await page.mouse.move(to[0] + 20, to[1] - 20, { steps: 3 });
  });
  expect((await lab.scene()).runs[0].start).toBeNull();
});

test("a rival that takes a while to set up joins the charts with no error", async ({ lab }) => {
  await lab.element.evaluate((element) => {
    const x = Array.from({ length: 10 }, (_, column) =>
      Float64Array.from({ length: 150_000 }, (_, row) => Math.sin(row * (column + 1.3))),
    );
    element.scene = {
      data: { x, y: x[0].map((value, row) => value + Math.cos(row)) },
      model: { loss: "huber" },
    };
  });
  await expect(lab.element.locator(".equation.best")).toBeVisible();
  await lab.button("+ Race").click();
  await lab.button("Adam").click();
  await lab.button("Race another run").click();
  await expect(lab.element.locator(".race td.cost")).toHaveText([/\d/, /\d/, /\d/]);
});

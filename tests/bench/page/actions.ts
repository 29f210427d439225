/** What a user does. Each action is given the page with a scene solved, and `timed` to wrap the part that counts. */
const MOTION_MS = 1500;

const setPanels = (lab, panels) =>
  lab.element.evaluate((element, names) => element.setAttribute("panels", names), panels);
const settle = (page) => page.evaluate(() => probe.settle());

async function play({ page, lab, timed }) {
  await lab.element.evaluate((element) => element.seek(0));
  await settle(page);
  await lab.element.evaluate((element) => {
    // The whole run is played, since its last steps are the dearest to seek.
    element.setAttribute("speed", "5");
    element.play();
  });
  await timed(() => page.evaluate((ms) => probe.everyFrame(ms), 2000));
  await lab.element.evaluate((element) => element.pause());
}

/** A real press, then a move on every frame. */
async function drag({ page, lab, timed }, panel, [x, y]) {
  await page.mouse.move(x, y);
  await page.mouse.down();
  await timed(() =>
    lab.chart(panel).evaluate(
      (layers, [x, y, ms]) =>
        probe.everyFrame(ms, (share) => {
          const at = {
            clientX: x + 30 * Math.sin(6 * share),
            clientY: y - 10 + 25 * Math.sin(9 * share),
            pointerId: 1,
          };
          layers.dispatchEvent(new PointerEvent("pointermove", at));
        }),
      [x, y, MOTION_MS],
    ),
  );
  await page.mouse.up();
  await lab.element.evaluate((element) => element.pause());
}

async function withPanel(context, panel, act) {
  await setPanels(context.lab, `fit landscape cost ${panel}`);
  await act();
  await setPanels(context.lab, "fit landscape cost");
}

async function inDialog({ page, lab, timed }, opener, act) {
  await timed(async () => {
    await lab.button(opener).click();
    await act();
  });
  await page.keyboard.press("Escape");
}

/** Judged by frames a second. */
export const MOTIONS = {
  play,

  scrub: ({ page, timed }) =>
    timed(() =>
      page.locator(".scrubber > input").evaluate(
        (slider, ms) =>
          probe.everyFrame(ms, (share) => {
            slider.value = Math.abs(Math.sin(4 * share));
            slider.dispatchEvent(new Event("input"));
          }),
        MOTION_MS,
      ),
    ),

  async "turn 3-D"(context) {
    await withPanel(context, "surface", async () => {
      await settle(context.page);
      await context.lab.chart("surface").scrollIntoViewIfNeeded();
      const { x, y } = await context.lab.chart("surface").boundingBox();
      await drag(context, "surface", [x + 100, y + 100]);
    });
  },

  async "drag start"(context) {
    await settle(context.page);
    await drag(context, "landscape", await context.lab.spot("landscape", 0, 0));
  },

  async "drag point"(context) {
    const [features, x, y] = await context.lab.element.evaluate(({ scene: { data } }) => [
      data.x.length,
      data.x[0][0],
      data.y[0],
    ]);
    if (features === 1) await drag(context, "fit", await context.lab.spot("fit", x, y));
  },

  async "race of 4"(context) {
    for (const method of ["momentum", "adam", "nesterov"]) {
      await context.lab.button("Race another run").click();
      await context.page.getByLabel("Method").selectOption(method);
    }
    await play(context);
  },
};

/** Judged by how long they take, and by the longest that the page is blocked. */
export const WAITS = {
  sweep: (context) =>
    withPanel(context, "sweep", () =>
      // The chart's text alternative has figures once there is a sweep.
      context.timed(() =>
        context.lab.chart("sweep").evaluate((chart) => {
          const shown = () => /\d/.test(chart.ariaLabel);
          return probe.until(shown, () => shown() && !chart.ariaLabel.includes("sample"));
        }),
      ),
    ),
  link: (context) => inDialog(context, "Share", () => context.page.locator("dialog p").waitFor()),

  export: (context) =>
    inDialog(context, "Export", () =>
      Promise.all([context.page.waitForEvent("download"), context.lab.button("Points (CSV)").click()]),
    ),

  async import({ page, lab, timed }) {
    await lab.element.evaluate(({ scene: { data } }) => {
      const lines = Array.from(
        data.y,
        (y, row) => `${data.x.map((x) => x[row].toFixed(3))},${y.toFixed(3)}\n`,
      );
      window.file = new File([lines.join("")], "points.csv");
    });
    await timed(async () => {
      await lab.element.evaluate((element) => element.open(window.file));
      await page.locator("dialog table").waitFor();
      await lab.button("Fit this data").click();
      await settle(page);
    });
  },

  undo: ({ page, lab, timed }) =>
    timed(async () => {
      await lab.element.evaluate((element) => {
        element.pause();
        element.undo();
      });
      await settle(page);
    }),
};

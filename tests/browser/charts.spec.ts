import { lineThrough } from "./support/answers.ts";
import { chartOf, colourAt, costOf, descend, expectChart, HOUSES } from "./support/charts.ts";
import { expect, test } from "./support/lab.ts";

const START = [420, -150];
const PATH = descend(HOUSES, START, 0.29, 14);
const markup = (attributes = "") =>
  `<meta name="viewport" content="width=device-width"><downhill-lab scaling="none" rate="0.29" start="420 -150" ${attributes}></downhill-lab>`;

const seek = (lab, step) => lab.element.evaluate((element, to) => element.seek(to), step);
const hover = async (lab, panel, x, y) => lab.page.mouse.move(...(await lab.spot(panel, x, y)));
const numberIn = (text) =>
  Number(
    text
      .replaceAll(",", "")
      .replace("−", "-")
      .match(/-?[\d.]+$/)[0],
  );
const brightness = ([red, green, blue]) => 0.2126 * red + 0.7152 * green + 0.0722 * blue;
const tool = async (lab, panel, name) => {
  await lab.chart(panel).hover();
  await lab.element.locator(`downhill-${panel}`).getByRole("button", { name }).click();
};

test("the points, the line, the path and the cost are datasets of the charts on the page", async ({
  host,
}) => {
  const lab = await host(markup('step="14"'));
  const [b, w] = PATH[14];
  await expectChart(lab, "fit", ({ datasets, onPage }) => {
    expect(onPage).toBe(true);
    expect(datasets.points).toEqual(HOUSES.x.map((x, row) => [x, HOUSES.y[row]]));
    expect(datasets["run 0"].length).toBeGreaterThan(1);
    for (const [x, y] of datasets["run 0"]) expect(y).toBeCloseTo(b + w * x, 6);
  });
  await expectChart(lab, "landscape", ({ datasets }) => {
    for (const [step, place] of PATH.entries())
      expect(datasets["run 0 path"][step]).toEqual(place.map((value) => expect.closeTo(value, 6)));
  });
  await expectChart(lab, "cost", ({ datasets }) => {
    expect(10 ** datasets["run 0"][0][1]).toBeCloseTo(costOf(HOUSES, ...START), 3);
    expect(10 ** datasets["run 0"].at(-1)[1]).toBeCloseTo(costOf(HOUSES, b, w), 3);
  });
});

test("a chart that has been played, scrubbed and hovered over looks as one that is drawn afresh", async ({
  page,
  host,
}) => {
  const lab = await host(
    markup('panels="fit landscape cost surface"') + markup('panels="fit landscape cost surface" step="9"'),
  );
  for (const step of [3, 200, 30, 0, 8, 9]) {
    await seek(lab, step);
    await expect(lab.chart("cost")).toHaveAttribute("aria-valuenow", String(step));
    await hover(lab, "landscape", 100, step);
  }
  await page.mouse.move(0, 0);
  await page.locator("downhill-lab").last().scrollIntoViewIfNeeded();
  for (const panel of ["fit", "landscape", "cost", "surface"]) {
    const pictures = () =>
      page.locator(`downhill-${panel} canvas`).evaluateAll((all) => all.map((canvas) => canvas.toDataURL()));
    await expect
      .poll(async () => {
        const found = await pictures();
        return [found.length, new Set(found).size];
      }, panel)
      .toEqual([2, 1]);
  }
});

test("tooltips give a point's values, a played step's cost, and the cost anywhere on the landscape", async ({
  host,
}) => {
  const lab = await host(markup('step="14" step-scale="linear" max-steps="30"'));
  await hover(lab, "fit", 2.4, 600);
  await expectChart(lab, "fit", ({ tooltip }) => {
    expect(tooltip.slice(0, 3)).toEqual(["Point 9", "size: 2.4", "price: 600"]);
    expect(numberIn(tooltip[3])).toBeCloseTo(PATH[14][0] + 2.4 * PATH[14][1], 0);
  });
  await hover(lab, "landscape", 200, -20);
  await expectChart(lab, "landscape", ({ tooltip }) => {
    const [cost, b, w] = tooltip.map(numberIn);
    expect(Math.hypot(b - 200, w + 20)).toBeLessThan(6);
    expect(cost).toBe(Math.round(costOf(HOUSES, b, w)));
  });
  await hover(lab, "cost", 5, 4);
  await expectChart(lab, "cost", ({ tooltip }) =>
    expect(tooltip.map(numberIn)).toEqual([5, Math.round(costOf(HOUSES, ...PATH[5]))]),
  );
  await hover(lab, "cost", 20, 4);
  await expectChart(lab, "cost", ({ tooltip }) => expect(tooltip).toBeNull());
  expect((await chartOf(lab, "landscape")).tooltip).toBeNull();
});

for (const lesson of ["slope-intercept", "houses-batch", "learning-rate", "overfitting"]) {
  test(`at step 0, lesson ${lesson} draws nothing of its run but the start`, async ({ host }) => {
    const lab = await host(
      `<downhill-lab lesson="${lesson}" panels="fit landscape cost surface"></downhill-lab>`,
    );
    const places = async (panel) => {
      const { datasets } = await chartOf(lab, panel);
      const ofRuns = Object.entries(datasets).filter(([label]) => /^run|held out/.test(label));
      return new Set(ofRuns.flatMap(([, points]) => points.map(([x]) => x.toPrecision(9)))).size;
    };
    for (const panel of ["landscape", "cost", "surface"])
      await expect.poll(() => places(panel), panel).toBe(1);
    expect((await chartOf(lab, "fit")).datasets.ghosts ?? []).toEqual([]);
    await lab.skipToEnd();
    await expect.poll(() => places("cost")).toBeGreaterThan(10);
  });
}

test("a drag shows the whole new path in free play, but not in a lesson, and the axes hold still", async ({
  host,
}) => {
  for (const [attributes, reaches] of [
    [markup(), true],
    ['<downhill-lab lesson="slope-intercept"></downhill-lab>', false],
  ]) {
    const lab = await host(attributes);
    const before = await chartOf(lab, "landscape");
    await lab.drag(await lab.spot("fit", 2.4, 600), await lab.spot("fit", 2.4, 680), async () => {
      await expect.poll(async () => (await lab.scene()).data.y[8]).toBeGreaterThan(670);
      const { data } = await lab.scene();
      const [b, w] = lineThrough(data.x[0], data.y);
      await lab.expectEquation("best", [b, w]);
      await expectChart(lab, "landscape", ({ datasets, area }) => {
        const [x, y] = datasets["run 0 path"].at(-1);
        expect(Math.hypot(x - b, y - w) < 15).toBe(reaches);
        expect(area).toEqual(before.area);
      });
    });
  }
});

test("the landscape is brightest at the lowest cost, with contours that close round it on unscaled data", async ({
  host,
}) => {
  // Far from 0 and widely spread, as the populations of towns are.
  const x = Array.from({ length: 40 }, (_, row) => 5 + (row / 9.5) ** 2);
  const y = x.map((at, row) => -4 + 1.2 * at + 3 * Math.sin(7 * row));
  const [b, w] = lineThrough(x, y);
  for (const theme of ["light", "dark"]) {
    const lab = await host(
      `<downhill-lab x="${x.join(" ")}" y="${y.join(" ")}" scaling="none" rate="0.005" theme="${theme}"></downhill-lab>`,
    );
    const { area } = await chartOf(lab, "landscape");
    const [across, up] = [area.x[1] - area.x[0], area.y[1] - area.y[0]];
    // The valley's floor is where the line passes through the mean of the points. Both of its ends are darker than its middle.
    const meanX = x.reduce((sum, at) => sum + at) / x.length;
    const reach = 0.93 * Math.min(b - area.x[0], meanX * (area.y[1] - w));
    const onFloor = async (offset) =>
      brightness(await colourAt(lab, "landscape", [b + offset, w - offset / meanX]));
    await expect(async () => {
      const middle = Math.max(await onFloor(-0.03 * across), await onFloor(0.03 * across));
      for (const end of [-reach, reach]) expect(await onFloor(end)).toBeLessThan(middle - 4);
      const corner = await colourAt(lab, "landscape", [area.x[0] + across / 50, area.y[0] + up / 50]);
      expect(brightness(corner)).toBeLessThan(middle - 50);
      expect(Math.max(...corner) - Math.min(...corner)).toBeGreaterThan(15);
    }).toPass({ timeout: 10_000 });
  }
});

test("far from the optimum the landscape still has bands, which brighten downhill", async ({ host }) => {
  const lab = await host(markup('landscape-zoom="1000 1010 500 510"'));
  await chartOf(lab, "landscape");
  await expect(async () => {
    const shades = [];
    for (const along of [0.7, 3, 5.2, 7.4, 9.6])
      shades.push(brightness(await colourAt(lab, "landscape", [1000 + along, 500 + along])));
    expect(new Set(shades).size).toBe(5);
    expect(shades).toEqual(shades.toSorted((a, b) => b - a));
  }).toPass({ timeout: 10_000 });
});

test("a diverging path does not ink over the landscape", async ({ host }) => {
  const lab = await host('<downhill-lab scaling="none" rate="0.33" start="420 -150"></downhill-lab>');
  await lab.skipToEnd();
  await expectChart(lab, "landscape", ({ datasets }) => expect(datasets["run 0 beyond"]).toHaveLength(1));
  const share = await lab.element.locator("downhill-landscape canvas").evaluate((canvas) => {
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return data.filter((red, at) => at % 4 === 0 && red > data[at + 1] + 80).length / (data.length / 4);
  });
  expect(share).toBeGreaterThan(0.001);
  expect(share).toBeLessThan(0.03);
});

test("the landscape zooms and pans, undoes that, and forgets it in other coordinates", async ({
  page,
  host,
}) => {
  const lab = await host(markup());
  const { area } = await chartOf(lab, "landscape");
  const width = ({ x }) => x[1] - x[0];
  await tool(lab, "landscape", "Zoom in");
  await expectChart(lab, "landscape", (chart) => expect(width(chart.area)).toBeCloseTo(width(area) / 1.5, 6));
  const zoomed = (await chartOf(lab, "landscape")).area;
  await lab.drag(await lab.spot("landscape", 0, 100), await lab.spot("landscape", 100, 100));
  await expectChart(lab, "landscape", (chart) =>
    expect(Math.abs(chart.area.x[0] - zoomed.x[0] + 100)).toBeLessThan(3),
  );
  expect((await lab.scene()).runs[0].start).toEqual(START);
  await page.keyboard.press("Control+z");
  await expectChart(lab, "landscape", (chart) => expect(chart.area).toEqual(zoomed));
  await tool(lab, "landscape", ": options");
  await lab.element.getByRole("combobox", { name: "Coordinates" }).selectOption("scaled");
  await expect.poll(async () => (await lab.scene()).view.landscapeZoom).toBeNull();
});

test("the 3-D view has ticks, and first shows the lowest point lowest", async ({ host }) => {
  for (const attributes of ["", 'scaling="none"', 'lesson="features"']) {
    const lab = await host(`<downhill-lab panels="surface" theme="light" ${attributes}></downhill-lab>`);
    await lab.skipToEnd();
    await expectChart(lab, "surface", ({ datasets }) => expect(datasets["run 0 now"]).toHaveLength(1));
    const { datasets } = await chartOf(lab, "surface");
    // The floor, the upright, and at least two ticks on each of three axes.
    expect(datasets.floor.filter(([x]) => Number.isNaN(x)).length).toBeGreaterThanOrEqual(8);
    const below = await lab.element.locator("downhill-surface").evaluate(({ viewport }, lowest) => {
      const { ctx, width, height } = viewport.chart;
      const top = Math.ceil(viewport.pixel(lowest)[1]) + 9;
      const { data } = ctx.getImageData(0, top, width, height - top);
      // The walls are green, blue or yellow, and the floor and the words are grey.
      return data.filter(
        (_, at) =>
          at % 4 === 0 &&
          data[at + 3] > 90 &&
          Math.abs(data[at + 1] - data[at]) + Math.abs(data[at + 1] - data[at + 2]) > 33,
      ).length;
    }, datasets["run 0 now"][0]);
    expect(below).toBe(0);
  }
});

test("either cost axis switches between linear and logarithmic, and the cost chart scrubs on both", async ({
  page,
  host,
}) => {
  const lab = await host(markup('panels="cost fit"'));
  const switchOff = async (name) => {
    await tool(lab, "cost", ": options");
    await page.getByRole("checkbox", { name }).click();
    await page.keyboard.press("Escape");
  };
  const even = ({ ticks }) =>
    ticks.length > 1 && ticks.every(({ value, label }) => value === numberIn(label));
  await expectChart(lab, "cost", ({ x, y }) => expect([even(x), even(y)]).toEqual([false, false]));
  await switchOff("Cost on a log scale");
  await expectChart(lab, "cost", ({ x, y }) =>
    expect([even(x), even(y), y.title]).toEqual([false, true, "cost J"]),
  );
  const { value } = (await chartOf(lab, "cost")).x.ticks.find(({ label }) => label === "10");
  await page.mouse.click(...(await lab.spot("cost", value, 50_000)));
  await expect(lab.chart("cost")).toHaveAttribute("aria-valuenow", "10");

  await switchOff("Steps on a log scale");
  await expectChart(lab, "cost", ({ x }) => expect([even(x), x.title]).toEqual([true, "step"]));
  await lab.drag(await lab.spot("cost", 50, 50_000), await lab.spot("cost", 200, 50_000));
  await expect.poll(async () => Math.abs((await lab.scene()).view.step - 200)).toBeLessThan(3);
  expect((await lab.scene()).view).toMatchObject({ costScale: "linear", stepScale: "linear" });
});

test("renaming an axis changes the chart and the equation, stays text, and can be undone", async ({
  page,
  host,
}) => {
  const lab = await host(markup('lang="zh" step="5"'));
  await tool(lab, "fit", "选项");
  await lab.type("x 的名称", "<b>楼层</b>");
  await expectChart(lab, "fit", ({ x, y }) =>
    expect([x.title, y.title]).toEqual(["<b>楼层</b>", "房价（千美元）"]),
  );
  await expect(lab.element.locator(".equation.best")).toHaveText("房价 = 68.52 + 187.9·<b>楼层</b>");
  expect((await lab.scene()).view.step).toBe(5);
  await page.keyboard.press("Control+z");
  await expectChart(lab, "fit", ({ x }) => expect(x.title).toBe("面积（千平方英尺）"));
});

test.describe("by touch", () => {
  test.use({ viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true });

  async function swipe(page, [x, y], rise, rest = async () => {}) {
    const session = await page.context().newCDPSession(page);
    const touch = (type, points) => session.send("Input.dispatchTouchEvent", { type, touchPoints: points });
    await touch("touchStart", [{ x, y }]);
    await rest();
    for (let step = 1; step <= 6 && rise; step++) await touch("touchMove", [{ x, y: y - (rise * step) / 6 }]);
    await touch("touchEnd", []);
  }
  const hold = (page) => () => page.waitForTimeout(550);

  test("a scroll that starts on the line scrolls, and a finger that rests there first drags it", async ({
    page,
    host,
  }) => {
    const lab = await host(markup());
    await expect(lab.element.locator("downhill-fit .hint")).toHaveText(/tap/);
    const onLine = () => lab.spot("fit", 0.3, 420 - 150 * 0.3);
    await swipe(page, await onLine(), 50, hold(page));
    await expect.poll(async () => (await lab.scene()).runs[0].start).not.toEqual(START);
    expect(await page.evaluate(() => scrollY)).toBe(0);

    await lab.element.evaluate((element) => element.undo());
    await lab.expectEquation("now", START);
    await swipe(page, await onLine(), 120);
    await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(40);
    expect((await lab.scene()).runs[0].start).toEqual(START);
  });

  test("a finger that rests on the landscape reads the cost there, and moves nothing", async ({
    page,
    host,
  }) => {
    const lab = await host(markup('panels="landscape"'));
    await swipe(page, await lab.spot("landscape", 100, 0), 0, async () => {
      await expectChart(lab, "landscape", ({ tooltip }) => expect(tooltip[0]).toMatch(/^cost/));
      await hold(page)();
    });
    await expectChart(lab, "landscape", ({ tooltip }) => expect(tooltip).toBeNull());
    expect((await lab.scene()).runs[0].start).toEqual(START);
  });
});

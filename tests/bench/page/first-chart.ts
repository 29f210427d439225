import { median } from "d3-array";
import { buildSync } from "esbuild";

const BARE_CHART = `import { Chart, LinearScale, LineElement, PointElement, ScatterController } from "chart.js";
Chart.register(LinearScale, LineElement, PointElement, ScatterController);
const data = Array.from({ length: 10 }, (_, x) => ({ x, y: x * x }));
new Chart(document.querySelector("canvas"), { type: "scatter", data: { datasets: [{ data }] }, options: { animation: false } });`;

/** Resolves, in the page, to the times at which points were first painted, and at which all was. */
function awaitCharts() {
  let lastFrame = -1;
  const onFrame = (time) => {
    lastFrame = time;
    requestAnimationFrame(onFrame);
  };
  requestAnimationFrame(onFrame);
  // What is drawn during a frame is painted at its end; anything else, at the end of the next.
  const painted = async () => {
    if (document.timeline.currentTime !== lastFrame) await new Promise(requestAnimationFrame);
    await new Promise((done) => setTimeout(done));
    return performance.now();
  };
  const times = [];
  const { arc } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.arc = function (...args) {
    times.push(painted());
    return arc.apply(this, args);
  };
  window.charts = new Promise((done) => setTimeout(done, 1500)).then(() =>
    Promise.all([times[0], times.at(-1)]),
  );
}

/** The site against a tree-shaken Chart.js page with ten points, each from a cold cache, in turn. */
export async function firstChart(browser, server) {
  const [script] = buildSync({
    stdin: { contents: BARE_CHART, resolveDir: "." },
    bundle: true,
    minify: true,
    write: false,
  }).outputFiles;
  const bare = server.add(
    "/bare.html",
    `<!doctype html><canvas></canvas><script src="${server.add("/bare.js", script.text)}"></script>`,
  );
  const times = { [server.site]: [], [bare]: [] };
  for (let round = 0; round < 15; round++) {
    for (const address of Object.keys(times)) {
      // Or the site would play by itself, and its last paint would never come.
      const page = await browser.newPage({ viewport: { width: 1366, height: 768 }, reducedMotion: "reduce" });
      await page.addInitScript("window.__name = (value) => value");
      await page.addInitScript(awaitCharts);
      await page.goto(address);
      times[address].push(await page.evaluate(() => window.charts));
      await page.close();
    }
  }
  const [site, peer] = Object.values(times).map((each) => median(each, ([first]) => first));
  const whole = median(times[server.site], ([, last]) => last);
  console.log(
    `First chart: ${site.toFixed(0)} ms, against ${peer.toFixed(0)} ms for bare Chart.js: ${(site / peer).toFixed(2)}×. All charts: ${whole.toFixed(0)} ms.`,
  );
}

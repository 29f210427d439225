import { median } from "d3-array";
import { buildSync } from "esbuild";

const BARE_CHART = `import { Chart, LinearScale, LineElement, PointElement, ScatterController } from "chart.js";
Chart.register(LinearScale, LineElement, PointElement, ScatterController);
const data = Array.from({ length: 10 }, (_, x) => ({ x, y: x * x }));
new Chart(document.querySelector("canvas"), { type: "scatter", data: { datasets: [{ data }] }, options: { animation: false } });`;

/** Resolves, in the page, to the time of the first paint after points were drawn on a canvas. */
function awaitFirstChart() {
  window.firstChart = new Promise((resolve) => {
    const { arc } = CanvasRenderingContext2D.prototype;
    CanvasRenderingContext2D.prototype.arc = function (...args) {
      CanvasRenderingContext2D.prototype.arc = arc;
      requestAnimationFrame(() => setTimeout(() => resolve(performance.now())));
      return arc.apply(this, args);
    };
  });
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
      const page = await browser.newPage({ viewport: { width: 1366, height: 768 } });
      await page.addInitScript(awaitFirstChart);
      await page.goto(address);
      times[address].push(await page.evaluate(() => window.firstChart));
      await page.close();
    }
  }
  const [site, peer] = Object.values(times).map((each) => median(each));
  console.log(
    `First chart: ${site.toFixed(0)} ms, against ${peer.toFixed(0)} ms for bare Chart.js: ${(site / peer).toFixed(2)}×`,
  );
}

// Times the built site in Chromium. An argument picks rows of the tables by a regular expression.
import { chromium } from "@playwright/test";
import { launchOptions } from "../../browser/support/browser.ts";
import { Lab } from "../../browser/support/lab.ts";
import { serve } from "../../browser/support/server.ts";
import { MOTIONS, WAITS } from "./actions.ts";
import { firstChart } from "./first-chart.ts";
import { installProbe } from "./probe.ts";

const SIZES = [
  [10, 1],
  [1000, 1],
  [1000, 4],
  [100_000, 1],
  [1_000_000, 1],
];
const MODELS = [
  ["line", "squared"],
  ["line", "huber"],
  ["line", "absolute"],
  ["degree 8", "squared"],
  ["degree 8", "huber"],
  ["10 features", "squared"],
  ["10 features", "absolute"],
];

const wanted = new RegExp(process.argv[2] ?? "");
const [browser, server] = await Promise.all([chromium.launch(launchOptions), serve()]);

async function measure(rows, slowdown, shape, loss) {
  const page = await browser.newPage({ viewport: { width: 1366, height: 768 } });
  page.setDefaultTimeout(300_000);
  page.on("pageerror", (error) => console.error(error));
  // tsx wraps the functions that are sent to the page in this helper.
  await page.addInitScript("window.__name = (value) => value");
  await page.addInitScript(installProbe);
  await page.goto(server.site);
  const lab = await new Lab(page).ready();
  const scene = { model: { loss, degree: shape === "degree 8" ? 8 : 1 } };
  await page.evaluate(
    ([rows, features, seed]) => void Object.assign(window, { data: probe.makeData(rows, features, seed) }),
    [rows, shape === "10 features" ? 10 : 1, Date.now() % 1e6],
  );
  await (await page.context().newCDPSession(page)).send("Emulation.setCPUThrottlingRate", { rate: slowdown });

  const results = {};
  const timedAs = (name) => async (act) => {
    await page.evaluate(() => probe.start());
    await act();
    results[name] = await page.evaluate(() => probe.stop());
  };
  await timedAs("best fit")(async () => {
    await lab.element.evaluate(
      (element, parts) => void Object.assign(element, { scene: { ...parts, data: window.data } }),
      scene,
    );
    await page
      .locator(".equation.best")
      .filter({ hasNotText: "68.52" })
      .filter({ hasText: "=" })
      .waitFor({ state: "attached" });
  });
  await timedAs("whole run")(() => lab.skipToEnd());
  await lab.element.evaluate((element) => element.seek(0));
  for (const [name, act] of [...Object.entries(WAITS), ...Object.entries(MOTIONS)])
    await act({ page, lab, timed: timedAs(name) });
  await page.close();
  return results;
}

if (wanted.test("first chart")) await firstChart(browser, server);

const [motions, waits] = [{}, {}];
for (const [rows, slowdown] of SIZES) {
  for (const [shape, loss] of MODELS) {
    const name = `${rows.toLocaleString("en")}${slowdown > 1 ? ` (CPU ÷${slowdown})` : ""} ${shape} ${loss}`;
    if (!wanted.test(name)) continue;
    console.error(name);
    [motions[name], waits[name]] = [{}, {}];
    for (const [action, { ms, fps, longest }] of Object.entries(await measure(rows, slowdown, shape, loss))) {
      const [table, figure] = action in MOTIONS ? [motions, fps] : [waits, ms];
      table[name][action] = `${figure.toFixed(0)} (${longest.toFixed(0)})`;
    }
  }
}
console.log("Frames a second, of 60 (and the longest frame in ms)");
console.table(motions);
console.log("Milliseconds until done (and the longest frame)");
console.table(waits);
await browser.close();
server.close();

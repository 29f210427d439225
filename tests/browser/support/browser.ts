import { existsSync } from "node:fs";
import { chromium } from "@playwright/test";
import which from "which";

const candidates = [
  process.env.DOWNHILL_BROWSER,
  ...["chromium", "chromium-browser", "google-chrome", "microsoft-edge"].map((name) =>
    which.sync(name, { nothrow: true }),
  ),
  "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
  chromium.executablePath(),
];

const executablePath = candidates.find((path) => path && existsSync(path));
if (!executablePath) {
  console.error(
    "No browser found: install Chromium or Chrome, run `npx playwright install chromium`, or set DOWNHILL_BROWSER.",
  );
  process.exit(1);
}

const DISABLED_FEATURES = [
  // Each test's window would start two renderers for an address bar that nobody sees.
  ...["WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "PreloadTopChromeWebUI"],
  // This list replaces Playwright's own, of which these keep the tests steady and the browser off the network.
  ...["AvoidUnnecessaryBeforeUnloadCheckSync", "DestroyProfileOnBrowserClose", "PaintHolding"],
  ...["SuppressFullscreenFromUnfocusedView", "ThirdPartyStoragePartitioning", "HttpsUpgrades", "MediaRouter"],
  ...["OptimizationHints", "NetworkTimeServiceQuerying", "AimEnabled", "PreconnectToSearch", "LensOverlay"],
];

export const launchOptions = {
  executablePath,
  args: [
    "--disable-quic",
    "--js-flags=--expose-gc",
    "--enable-precise-memory-info",
    `--disable-features=${DISABLED_FEATURES}`,
  ],
};

import { defineConfig } from "@playwright/test";
import { launchOptions } from "./tests/browser/support/browser.ts";

export default defineConfig({
  projects: [
    { name: "browser", testDir: "tests/browser" },
    // Other people's tools and browsers: see docs/development.md for what these need.
    { name: "hosts", testDir: "tests/hosts", timeout: 600_000 },
  ],
  outputDir: "build/test-results",
  reporter: "list",
  workers: 2,
  fullyParallel: true,
  timeout: 120_000,
  expect: { timeout: 20_000 },
  use: { viewport: { width: 1366, height: 768 }, locale: "en-US", actionTimeout: 30_000, launchOptions },
});

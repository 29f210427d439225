import { defineConfig } from "@playwright/test";
import { launchOptions } from "./tests/browser/support/browser.ts";

export default defineConfig({
  testDir: "tests/browser",
  outputDir: "build/test-results",
  reporter: "list",
  workers: 2,
  fullyParallel: true,
  timeout: 120_000,
  expect: { timeout: 20_000 },
  use: { viewport: { width: 1366, height: 768 }, locale: "en-US", launchOptions },
});

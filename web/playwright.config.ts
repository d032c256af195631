import { defineConfig } from "@playwright/test";
import { launchOptions } from "./tests/chromium.js";

export default defineConfig({
  testDir: "tests",
  forbidOnly: true,
  workers: 2,
  reporter: "list",
  // Each page starts its own Python, which takes long on a busy machine.
  timeout: 180_000,
  expect: { timeout: 60_000 },
  use: { launchOptions },
});

/** For benchmarks/web.py: taps each card on standard input, and prints the seconds until its odds are on the page, then the CPU seconds that the page took in all. */

import { chromium } from "@playwright/test";
import { argv, stdin, stdout } from "node:process";
import { createInterface } from "node:readline";
import { launchOptions } from "./chromium.js";

/**
 * @param {HTMLElement} key
 * @returns {Promise<number>}
 */
function timeTap(key) {
  const result = document.querySelector(".result");
  if (!result) throw new Error("The Shoe screen has no result.");
  const start = performance.now();
  return new Promise((resolve) => {
    const observer = new MutationObserver(() => {
      if (!result.matches("[data-state=fresh]")) return;
      observer.disconnect();
      resolve((performance.now() - start) / 1000);
    });
    observer.observe(result, { attributeFilter: ["data-state"] });
    key.click();
  });
}

const browser = await chromium.launch(launchOptions);
const page = await browser.newPage({ viewport: { width: 360, height: 680 } });
page.setDefaultTimeout(120_000);
await page.goto(argv[2] ?? "");
await page.getByText("Ready, offline too").waitFor();
await page.getByRole("link", { name: "Shoe" }).click();
await page.locator("[data-state=fresh]").waitFor();
const devtools = await browser.newBrowserCDPSession();

async function rendererSeconds() {
  const { processInfo } = await devtools.send("SystemInfo.getProcessInfo");
  return processInfo.reduce(
    (sum, { type, cpuTime }) => sum + (type === "renderer" ? cpuTime : 0),
    0,
  );
}
stdout.write("live\n");

for await (const card of createInterface({ input: stdin })) {
  const key = page.locator(`.keys [aria-label="${card.replace("T", "10")}"]`);
  const before = await rendererSeconds();
  const seconds = await key.evaluate(timeTap);
  // Let it paint, so that the library is timed on an idle machine.
  await page.waitForTimeout(40);
  stdout.write(`${seconds} ${(await rendererSeconds()) - before}\n`);
}
await browser.close();

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { env } from "node:process";

const onPath = (env.PATH ?? "").split(delimiter).map((folder) => join(folder, "chromium"));

/** With no Chromium on PATH, Playwright looks for its own, and says how to install that. */
export const launchOptions = {
  executablePath: onPath.find(existsSync),
  args: ["--disable-gpu", "--disable-quic"],
};

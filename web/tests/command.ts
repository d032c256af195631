/** The native `odds` command, which the page's figures are held against. */

import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";

export interface Computed {
  draws_next: string;
  outcomes: Record<string, { probability: string }>;
  bets: Record<
    string,
    {
      house_edge: string;
      hit_rate: string;
      lines: { ways: string; probability: string }[];
      offers?: { house_edge: string }[];
    }
  >;
}

export const dataFile = (name: string) =>
  fileURLToPath(new URL(`../../tests/data/${name}`, import.meta.url));

/** `words` are split at spaces, and `more` are not. */
export function odds(words: string, ...more: string[]): string {
  const run = spawnSync("odds", [...words.split(" "), ...more], { encoding: "utf8" });
  if (run.error) throw new Error("Put the odds command on PATH.", { cause: run.error });
  if (run.status === 2) throw new Error(run.stderr);
  return run.stdout;
}

export const json = (words: string, ...more: string[]): unknown =>
  JSON.parse(odds(words, ...more, "--format", "json"));

export const compute = (words: string, ...more: string[]) =>
  json(`compute ${words}`, ...more) as Computed;

/** A fraction from the JSON, to four decimals of a percentage. */
export function percent(fraction: string): string {
  const [top = 0n, bottom = 1n] = fraction.replace("-", "").split("/").map(BigInt);
  const digits = String((top * 2_000_000n + bottom) / (2n * bottom)).padStart(5, "0");
  return `${fraction.startsWith("-") ? "-" : ""}${digits.slice(0, -4)}.${digits.slice(-4)}%`;
}

/** Work as the device stores it. Every later build must open it: see docs/web.md. */

import * as v from "valibot";
import { VERSION, type Unread } from "./settings";

export interface Saved<Work> {
  current: Work;
  /** What other work took the place of, the latest first. */
  earlier: Work[];
}

export function writeSaved<Work>({ current, earlier }: Saved<Work>): string {
  return JSON.stringify({ version: VERSION, current, earlier });
}

export function readSaved<Work>(text: string, work: v.GenericSchema<Work>): Saved<Work> | Unread {
  try {
    const data: unknown = JSON.parse(text);
    if (v.parse(v.object({ version: v.number() }), data).version > VERSION) return "newer";
    const format = v.object({ version: v.literal(VERSION), current: work, earlier: v.array(work) });
    const { current, earlier } = v.parse(format, data);
    return { current, earlier };
  } catch {
    return "damaged";
  }
}

import { signal, type Signal } from "@preact/signals";
import type { GenericSchema } from "valibot";
import { notifyOnce } from "./notices";
import { readSaved, writeSaved, type Saved } from "./saved";

const MOST_EARLIER = 20;

interface Kind<Work> {
  key: string;
  noun: string;
  schema: GenericSchema<Work>;
  blank: Work;
  isWorthKeeping: (work: Work) => boolean;
  /** Whether `later` holds all of `sooner`, which then need not be kept beside it. */
  continues?: (later: Work, sooner: Work) => boolean;
}

/** Work that survives a reload, and that a link, a fresh start or another tab cannot destroy. */
export class Kept<Work> {
  readonly saved: Signal<Saved<Work>>;
  /** The stored text as this tab last saw it. */
  private text: string | null = null;
  private isOursToWrite = true;

  constructor(private readonly kind: Kind<Work>) {
    this.saved = signal(this.readIfChanged() ?? { current: kind.blank, earlier: [] });
  }

  get current(): Work {
    return this.saved.value.current;
  }

  edit(work: Work) {
    this.write(work, []);
  }

  /** Puts other work in the place of the current one, and says whether that was set aside. */
  replace(work: Work): boolean {
    const { current } = this.saved.peek();
    this.write(work, [current]);
    return this.saved.peek().earlier[0] === current;
  }

  private write(current: Work, displaced: Work[]) {
    const theirs = this.readIfChanged();
    const others = theirs ? [theirs.current, ...theirs.earlier] : [];
    const seen = new Set([JSON.stringify(current)]);
    const isNew = (work: Work) => seen.size < seen.add(JSON.stringify(work)).size;
    const earlier = [...displaced, ...others, ...this.saved.peek().earlier]
      .filter((work) => this.kind.isWorthKeeping(work) && isNew(work))
      .filter(
        (work, n, all) => !all.slice(0, n).some((later) => this.kind.continues?.(later, work)),
      )
      .slice(0, MOST_EARLIER);
    this.saved.value = { current, earlier };
    if (!this.isOursToWrite) return;
    try {
      localStorage.setItem(this.kind.key, writeSaved({ current, earlier }));
      this.text = localStorage.getItem(this.kind.key);
    } catch {
      notifyOnce("This browser is not saving your work. The page's link holds it: keep that.");
    }
  }

  private readIfChanged(): Saved<Work> | undefined {
    const { key, noun, schema } = this.kind;
    try {
      const text = localStorage.getItem(key);
      if (text === null || text === this.text) return;
      this.text = text;
      const saved = readSaved(text, schema);
      if (typeof saved === "object") return saved;
      this.isOursToWrite = saved === "damaged";
      if (saved === "damaged") localStorage.setItem(`${key}.damaged`, text);
      notifyOnce(
        saved === "damaged"
          ? `The saved ${noun} is damaged, and could not be opened.`
          : `The saved ${noun} is from a newer version of this page, and is left as it is. Reload while online to open it.`,
      );
    } catch {
      // Storage is turned off. The first write says so.
    }
  }
}

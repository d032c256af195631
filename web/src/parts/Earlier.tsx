import type { Kept } from "../state/kept";
import { Picker } from "./Picker";

interface Props<Work> {
  label: string;
  kept: Kept<Work>;
  describe: (work: Work) => string;
}

/** Brings back work that something else took the place of. */
export function Earlier<Work>({ label, kept, describe }: Props<Work>) {
  const { earlier } = kept.saved.value;
  function bringBack(index: string) {
    const work = earlier[Number(index)];
    if (work) kept.replace(work);
  }
  return (
    <Picker
      name="earlier"
      label={label}
      action="Bring back"
      choices={earlier.map((work, n) => [String(n), describe(work)])}
      onPick={bringBack}
    />
  );
}

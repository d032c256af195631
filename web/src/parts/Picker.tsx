import { useState } from "preact/hooks";
import { SelectField, type Choice } from "./fields";

interface Props {
  name: string;
  label: string;
  action: string;
  choices: Choice[];
  onPick: (value: string) => void;
}

/** A list and a button. Arrow keys change a list at every step, so it must not act by itself. */
export function Picker({ name, label, action, choices, onPick }: Props) {
  const [chosen, setChosen] = useState("");
  const value = choices.find(([each]) => each === chosen)?.[0] ?? "";
  if (!choices.length) return null;
  function pick() {
    if (value) onPick(value);
    setChosen("");
  }
  return (
    <div class="with-button">
      <SelectField
        name={name}
        label={label}
        choices={[["", "Choose…"], ...choices]}
        value={value}
        onChange={setChosen}
      />
      <button aria-disabled={!value} onClick={pick}>
        {action}
      </button>
    </div>
  );
}

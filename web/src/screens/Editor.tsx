import { useRef } from "preact/hooks";
import { AS_TYPED, ErrorText, useProblem } from "../parts/fields";
import "../styles/editor.css";

interface Props {
  text: string;
  /** The house edge, once it is known. On a phone, the rest of the price is out of sight. */
  edge?: string;
  onChange: (text: string) => void;
}

/** A text area that lies on a copy of its lines, which gives it their numbers and its height. */
export function Editor({ text, edge, onChange }: Props) {
  const area = useRef<HTMLTextAreaElement>(null);
  const marked = useRef<HTMLDivElement>(null);
  const problem = useProblem("text");
  const lines = text.split("\n");
  const faulty = problem?.line;

  function goToLine(line: number) {
    const end = lines.slice(0, line).join("\n").length;
    area.current?.focus({ preventScroll: true });
    area.current?.setSelectionRange(end, end);
    marked.current?.scrollIntoView({ block: "center" });
  }
  return (
    <div class="field">
      <label for="bet-file">Bet file</label>
      <div class="editor">
        <div class="lines" aria-hidden="true">
          {lines.map((line, n) => (
            <div
              key={n}
              class={n + 1 === faulty ? "faulty" : undefined}
              ref={n + 1 === faulty ? marked : undefined}
            >
              <span>{line}</span>
            </div>
          ))}
        </div>
        <textarea
          {...AS_TYPED}
          id="bet-file"
          ref={area}
          value={text}
          aria-invalid={problem !== undefined}
          aria-describedby={problem && "bet-file-error"}
          onInput={(event) => onChange(event.currentTarget.value)}
        />
      </div>
      {!problem && (
        <p class="editor-edge">
          House edge: <b>{edge ?? "…"}</b>
        </p>
      )}
      {problem && (
        <div class="editor-error">
          <ErrorText field="text" id="bet-file-error" />
          {faulty && <button onClick={() => goToLine(faulty)}>Go to line {faulty}</button>}
        </div>
      )}
    </div>
  );
}

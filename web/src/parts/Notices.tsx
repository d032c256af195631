import { start, status } from "../engine/engine";
import { isOutdated } from "../offline";
import { dismiss, notices } from "../state/notices";

export function Notices() {
  const engine = status.value;
  return (
    <>
      {engine.phase === "failed" && (
        <Notice
          text={`The engine could not load (${engine.why}), so nothing new can be worked out. Check the connection.`}
          action="Try again"
          onAction={start}
        />
      )}
      {isOutdated.value && (
        <Notice
          text="A new version of this page is ready. Your shoe and your bet are saved."
          action="Reload"
          onAction={() => location.reload()}
        />
      )}
      {notices.value.map((text) => (
        <Notice key={text} text={text} action="Dismiss" onAction={() => dismiss(text)} />
      ))}
    </>
  );
}

function Notice(props: { text: string; action: string; onAction: () => void }) {
  return (
    <div class="notice" role="alert">
      <p>{props.text}</p>
      <button onClick={props.onAction}>{props.action}</button>
    </div>
  );
}

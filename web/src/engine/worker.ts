import type { Request, WorkerMessage } from "./jobs";
import { startPython } from "./python";

const post = (message: WorkerMessage) => self.postMessage(message);

function broken(error: unknown) {
  console.error(error);
  // The last line of a Python traceback names the error.
  const text = error instanceof Error ? error.message : String(error);
  post({ type: "broken", why: text.trim().split("\n").at(-1) ?? "" });
}

startPython((share) => post({ type: "progress", share })).then((ask) => {
  self.onmessage = ({ data }: MessageEvent<Request>) => {
    ask(data).then((reply) => post({ type: "reply", reply }), broken);
  };
  post({ type: "ready" });
}, broken);

/** The worker as the page sees it: one job at a time, and none that nobody waits for. */

import { signal } from "@preact/signals";
import type { Reply, Request, WorkerMessage } from "./jobs";

export type Status =
  | { phase: "loading"; percent: number }
  | { phase: "starting" | "ready" }
  | { phase: "failed"; why: string };

interface Task {
  request: Request;
  onReply: (reply: Reply) => void;
}

const LEAST_PATIENCE_MS = 1000;
const MOST_PATIENCE_MS = 8000;

export const status = signal<Status>({ phase: "loading", percent: 0 });

const waiting = new Set<Task>();
let worker: Worker | undefined;
let running: { task: Task | null; since: number; stopper?: number } | null = null;
let downloadedAt = 0;
let startupMs = 0;

export function start() {
  worker?.terminate();
  clearTimeout(running?.stopper);
  running = null;
  status.value = { phase: "loading", percent: 0 };
  worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  worker.onmessage = ({ data }: MessageEvent<WorkerMessage>) => receive(data);
  worker.onerror = () => breakDown("its script did not run");
}

/** Queues a request, and returns the function that withdraws it. */
export function ask(request: Request, onReply: Task["onReply"]) {
  const task = { request, onReply };
  waiting.add(task);
  runNext();
  return (isCancelled = false) => {
    waiting.delete(task);
    if (running?.task !== task) return;
    const patience = isCancelled ? 0 : Math.min(startupMs, MOST_PATIENCE_MS);
    // Only a new worker stops Python, so work that is merely outdated gets the time that starting one takes.
    const wait = running.since + Math.max(patience, LEAST_PATIENCE_MS) - performance.now();
    running.task = null;
    running.stopper = window.setTimeout(start, wait);
  };
}

function runNext() {
  const [task] = waiting;
  if (!task || running || status.peek().phase !== "ready") return;
  waiting.delete(task);
  running = { task, since: performance.now() };
  worker?.postMessage(task.request);
}

function receive(message: WorkerMessage) {
  switch (message.type) {
    case "progress":
      downloadedAt = performance.now();
      status.value =
        message.share < 1
          ? { phase: "loading", percent: Math.floor(message.share * 100) }
          : { phase: "starting" };
      break;
    case "ready":
      startupMs = performance.now() - downloadedAt;
      status.value = { phase: "ready" };
      break;
    case "reply":
      finish(message.reply);
      break;
    case "broken":
      breakDown(message.why);
  }
  runNext();
}

function finish(reply: Reply) {
  const task = running?.task;
  clearTimeout(running?.stopper);
  running = null;
  task?.onReply(reply);
}

function breakDown(why: string) {
  if (running) {
    finish({ problem: { field: "", message: `The engine could not finish this (${why}).` } });
    start();
  } else {
    worker?.terminate();
    status.value = { phase: "failed", why };
  }
}

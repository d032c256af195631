import { signal } from "@preact/signals";

/** Messages about the page as a whole. Each stays until it is dismissed. */
export const notices = signal<string[]>([]);

const told = new Set<string>();

export function notify(message: string) {
  notices.value = [...new Set([...notices.peek(), message])];
}

export function notifyOnce(message: string) {
  if (!told.has(message)) notify(message);
  told.add(message);
}

export function dismiss(message: string) {
  notices.value = notices.value.filter((other) => other !== message);
}

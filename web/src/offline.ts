/** The copy of the page that is kept for use offline. */

import { effect, signal } from "@preact/signals";
import { status } from "./engine/engine";

export const worksOffline = signal(false);
export const isOutdated = signal(false);

export function keepOfflineCopy() {
  // A page that is not on HTTPS has no service worker.
  if (!("serviceWorker" in navigator)) return;
  const { serviceWorker } = navigator;
  worksOffline.value = serviceWorker.controller !== null;

  let isInUse = false;
  for (const type of ["pointerdown", "keydown", "drop"]) {
    addEventListener(type, () => (isInUse = true), { once: true });
  }
  serviceWorker.addEventListener("controllerchange", () => {
    // A reload in the middle of a deal could swallow a tap, so someone at work is asked first.
    if (!worksOffline.value) worksOffline.value = true;
    else if (isInUse) isOutdated.value = true;
    else location.reload();
  });

  // After the engine, so that the copy is made from files that are already on the device.
  effect(() => {
    if (status.value.phase === "ready") serviceWorker.register("./sw.js").catch(console.warn);
  });
}

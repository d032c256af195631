/** The service worker: it keeps one whole build, and hands over to a new one at once. */

import { precacheAndRoute, type PrecacheEntry } from "workbox-precaching";

/** offline-files.ts puts the list here. */
declare const OFFLINE_FILES: PrecacheEntry[];
declare const self: EventTarget & {
  skipWaiting(): Promise<void>;
  clients: { claim(): Promise<void> };
};

// Apps add their own parameters to the links that they pass on.
precacheAndRoute(OFFLINE_FILES, { ignoreURLParametersMatching: [/./] });
self.addEventListener("install", () => void self.skipWaiting());
self.addEventListener("activate", () => void self.clients.claim());

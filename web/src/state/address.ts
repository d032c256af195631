/** Keeps the address bar and the store in step. */

import { batch, effect } from "@preact/signals";
import { readLink, writeLink, type Link } from "./link";
import { dismiss, notify } from "./notices";
import { OPTIONS, type Screen, type Tracked } from "./settings";
import {
  continues,
  draft,
  options,
  optionsOf,
  screen,
  shoe,
  stakes,
  table,
  tracked,
} from "./store";

const RETRY_MS = 2000;
const UNREAD = {
  damaged:
    "This link is damaged or cut short, so none of its settings were used. Ask for it again.",
  newer:
    "This link is from a newer version of this page, so none of its settings were used. Reload while online, and open it again.",
};

export function linkTo(target: Screen): string {
  return writeLink(settingsOf(target));
}

function settingsOf(screen: Screen): Link {
  switch (screen) {
    case "odds":
      return { screen, table: table.value };
    case "shoe":
      return { screen, ...tracked() };
    case "session":
      return { screen, table: table.value, stakes: stakes.value, options: optionsOf(screen) };
    case "design":
      return { screen, decks: table.value.decks, draft: draft.current };
    case "check":
      return { screen, table: table.value, options: optionsOf(screen) };
  }
}

export function goTo(target: Screen) {
  if (target === screen.value) return;
  history.pushState({ screen: target }, "", linkTo(target));
  screen.value = target;
  scrollTo(0, 0);
}

function open(fragment: string) {
  if (!fragment) return;
  const link = readLink(fragment);
  Object.values(UNREAD).forEach(dismiss);
  if (typeof link === "string") notify(UNREAD[link]);
  else batch(() => apply(link));
}

function apply(link: Link) {
  screen.value = link.screen;
  table.value = "table" in link ? link.table : { ...table.value, decks: link.decks };
  if ("stakes" in link) stakes.value = link.stakes;
  if ("options" in link) {
    const cleared = Object.fromEntries(OPTIONS[link.screen].map((name) => [name, ""]));
    options.value = { ...options.value, ...cleared, ...link.options };
  }
  // A link with no work in it, such as a bookmark, leaves the saved work where it is.
  if ("cards" in link && link.cards.length) openShoe({ table: link.table, cards: link.cards });
  if ("draft" in link && link.draft.text && draft.replace(link.draft)) {
    notify("This is the link's bet. Yours is kept under “Earlier bets”.");
  }
}

function openShoe(linked: Tracked) {
  // A reload, or Back from another site, brings an address of our own, which may lag the shoe.
  if (history.state && continues(shoe.current, linked)) return;
  if (shoe.replace(linked)) notify("This is the link's shoe. Yours is kept under “Earlier shoes”.");
}

export function followAddress() {
  let timer = 0;
  function write() {
    const fragment = linkTo(screen.value);
    clearTimeout(timer);
    try {
      history.replaceState({ screen: screen.value }, "", fragment);
    } catch {
      // Browsers refuse a burst of changes, some with an error and some without.
    }
    if (location.hash !== fragment) timer = window.setTimeout(write, RETRY_MS);
  }

  open(location.hash);
  effect(() => {
    if (linkTo(screen.value) === location.hash && history.state) return;
    // After the engine has been asked, since a browser is slow to change its address.
    clearTimeout(timer);
    timer = window.setTimeout(write);
  });
  addEventListener("popstate", (event) => {
    // Back and Forward move between screens. They must not take cards off a shoe.
    const own = event.state as { screen: Screen } | null;
    if (own) screen.value = own.screen;
    else open(location.hash);
    write();
  });
}

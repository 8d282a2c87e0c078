/** Keeps the address bar in step with the app. */

// Safari throws after 100 history updates in 30 seconds.
const PAUSE_MS = 350;

let wanted = "";
let pausing = false;

export function flushAddress() {
  if (wanted && wanted !== location.hash) history.replaceState(null, "", wanted);
  wanted = "";
}

/**
 * @param {string} fragment
 * @param {boolean} newEntry Whether Back should return to what was shown before.
 */
export function setAddress(fragment, newEntry) {
  if (newEntry) {
    flushAddress();
    if (fragment !== location.hash) history.pushState(null, "", fragment);
    return;
  }
  wanted = fragment;
  if (pausing) return;
  flushAddress();
  pausing = true;
  setTimeout(() => {
    pausing = false;
    if (wanted) setAddress(wanted, false);
  }, PAUSE_MS);
}

/** @param {(fragment: string) => void} open */
export function followAddress(open) {
  addEventListener("hashchange", () => {
    wanted = "";
    open(location.hash);
  });
  // Someone who reaches for the address bar, or reloads, must find it up to date.
  for (const event of ["blur", "beforeunload", "pagehide"]) addEventListener(event, flushAddress);
  open(location.hash);
}

/** Keeps the address bar in step with the app. */

// Safari throws after 100 history updates in 30 seconds.
const PAUSE_MS = 350;

let wanted = "";
let pausing = false;

/** The address that the app knows of. If the bar differs, the user has gone elsewhere and the app is about to hear. */
let known = "";

/** @type {(fragment: string, how: "pushState" | "replaceState") => void} */
function write(fragment, how) {
  if (!fragment || fragment === known || location.hash !== known) return;
  history[how](null, "", fragment);
  known = location.hash;
}

export function flushAddress() {
  write(wanted, "replaceState");
  wanted = "";
}

/**
 * @param {string} fragment
 * @param {boolean} newEntry Whether Back should return to what was shown before.
 */
export function setAddress(fragment, newEntry) {
  if (newEntry) {
    flushAddress();
    write(fragment, "pushState");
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
  const follow = () => {
    wanted = "";
    known = location.hash;
    open(known);
  };
  addEventListener("hashchange", follow);
  // Someone who reaches for the address bar, or reloads, must find it up to date.
  for (const event of ["blur", "beforeunload", "pagehide"]) addEventListener(event, flushAddress);
  follow();
}

/** What SDL does not do in a page: leave the browser its shortcuts, and bridge the clipboard and drops. */
import { openDropped, openFiles } from "./files.mjs";

const DOUBLE_TAP = { milliseconds: 300, pixels: 24 };

/** @param {KeyboardEvent} event */
function belongsToBrowser({ key, ctrlKey, metaKey, altKey }) {
  if (["Control", "Meta", "Alt", "Shift"].includes(key)) return false;
  if (ctrlKey || metaKey) return key.toLowerCase() !== "a";
  return altKey || /^F\d+$/.test(key);
}

/**
 * A Mac sends no keyup for a key that was pressed under Cmd, so such a key must never seem held.
 * @param {import("./app.js").App} app
 * @param {HTMLCanvasElement} canvas
 */
function listenForKeys(app, canvas) {
  const beforeSdl = { capture: true };
  for (const type of /** @type {const} */ (["keydown", "keypress"])) {
    addEventListener(type, (event) => belongsToBrowser(event) && event.stopPropagation(), beforeSdl);
  }
  addEventListener("wheel", (event) => event.ctrlKey && event.stopPropagation(), beforeSdl);
  /** @param {KeyboardEvent} event */
  function takeShortcut(event) {
    if (event.target !== canvas || !(event.ctrlKey || event.metaKey) || event.altKey) return;
    const key = event.key.toLowerCase();
    if (key === "z" || key === "y") {
      event.preventDefault();
      app.undo(key === "y" || event.shiftKey);
    } else if (key === "a" && event.metaKey) {
      setTimeout(() => canvas.dispatchEvent(new KeyboardEvent("keyup", event)));
    }
  }
  addEventListener("keydown", takeShortcut, beforeSdl);
}

/**
 * Only the browser knows a double click from two clicks, however long the frame between them took.
 * @param {import("./app.js").App} app
 * @param {HTMLCanvasElement} canvas
 */
function countClicks(app, canvas) {
  canvas.addEventListener("mousedown", ({ detail }) => app.notePress(detail));
  let last = { timeStamp: -Infinity, x: 0, y: 0, count: 0 };
  canvas.addEventListener("pointerdown", ({ pointerType, timeStamp, x, y }) => {
    if (pointerType !== "touch") return;
    const near = Math.hypot(x - last.x, y - last.y) < DOUBLE_TAP.pixels;
    last = {
      timeStamp,
      x,
      y,
      count: near && timeStamp - last.timeStamp < DOUBLE_TAP.milliseconds ? last.count + 1 : 1,
    };
    app.notePress(last.count);
  });
}

/**
 * @param {import("./app.js").App} app
 * @param {HTMLCanvasElement} canvas
 * @param {import("./files.mjs").Open} open
 * @param {{wake(): void, catchUp(): void}} frames
 */
export function listenForInput(app, canvas, open, { wake, catchUp }) {
  const activity = "pointerdown pointermove pointerup pointercancel pointerout wheel keydown keyup resize paste blur";
  for (const type of activity.split(" ")) addEventListener(type, wake, { capture: true, passive: true });
  listenForKeys(app, canvas);
  countClicks(app, canvas);
  // SDL cancels the press that would have given the canvas the keyboard.
  canvas.addEventListener("pointerdown", () => canvas.focus());
  // Safari copies, and opens its file picker, only within the event of the press that asks for it.
  for (const type of ["mouseup", "touchend"]) addEventListener(type, catchUp);
  addEventListener("keydown", ({ key, repeat }) => !repeat && (key === " " || key === "Enter") && catchUp());

  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    openDropped(event.dataTransfer, open);
  });
  const inDialog = () => document.querySelector("dialog") !== null;
  addEventListener("paste", ({ clipboardData }) => {
    if (inDialog()) return;
    const text = clipboardData?.getData("text/plain");
    if (clipboardData?.files.length) openFiles(clipboardData.files, open);
    else if (text && !app.pasteIntoField(text)) open([{ path: "The pasted text", content: text }]);
  });
  addEventListener("copy", (event) => {
    const text = inDialog() ? "" : app.textToCopy();
    if (!text) return;
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
  });
}

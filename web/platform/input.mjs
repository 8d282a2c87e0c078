/** What SDL does not do in a page: leave the browser its shortcuts, and bridge the clipboard and drops. */
import { openDropped, openFiles } from "./files.mjs";

/** @param {KeyboardEvent} event */
function belongsToBrowser({ key, ctrlKey, metaKey, altKey }) {
  if (["Control", "Meta", "Alt", "Shift"].includes(key)) return false;
  if (ctrlKey || metaKey) return !["z", "y", "a"].includes(key.toLowerCase());
  return altKey || /^F\d+$/.test(key);
}

/**
 * @param {import("./app.js").App} app
 * @param {HTMLCanvasElement} canvas
 * @param {() => void} wake
 */
export function listenForInput(app, canvas, wake) {
  const beforeSdl = { capture: true };
  for (const type of /** @type {const} */ (["keydown", "keypress"])) {
    addEventListener(type, (event) => belongsToBrowser(event) && event.stopPropagation(), beforeSdl);
  }
  addEventListener("wheel", (event) => event.ctrlKey && event.stopPropagation(), beforeSdl);
  // SDL cancels the press that would have given the canvas the keyboard.
  canvas.addEventListener("pointerdown", () => canvas.focus());

  /** @type {(name: string, content: Uint8Array | string) => void} */
  const open = (name, content) => {
    app.openFile(name, content);
    wake();
  };
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    openDropped(event.dataTransfer, open);
  });
  addEventListener("paste", ({ clipboardData }) => {
    const text = clipboardData?.getData("text/plain");
    if (clipboardData?.files.length) openFiles(clipboardData.files, open);
    else if (text && !app.pasteIntoField(text)) open("The pasted text", text);
  });
  addEventListener("copy", (event) => {
    const text = app.textToCopy();
    if (!text) return;
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
  });

  const activity = "pointerdown pointermove pointerup pointercancel pointerout wheel keydown keyup resize paste blur";
  for (const type of activity.split(" ")) addEventListener(type, wake, { capture: true, passive: true });
  return open;
}

/** Copying, with a way to do it by hand where the browser forbids it, as in a frame or without HTTPS. */

/** @param {string} text */
function offerByHand(text) {
  const dialog = document.createElement("dialog");
  const words = document.createElement("p");
  words.textContent = "The browser does not let this page copy. Copy it from here:";
  const field = Object.assign(document.createElement("textarea"), { value: text, readOnly: true, rows: 5 });
  field.style.cssText = "display: block; width: min(70vw, 520px); margin-bottom: 12px";
  field.ariaLabel = "The text to copy";
  const close = Object.assign(document.createElement("button"), {
    textContent: "Close",
    onclick: () => dialog.close(),
  });
  dialog.append(words, field, close);
  dialog.onclose = () => dialog.remove();
  document.body.append(dialog);
  dialog.showModal();
  field.select();
}

/**
 * Resolves once the clipboard has it.
 * @param {string} text
 */
export async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
  } catch (error) {
    offerByHand(text);
    throw error;
  }
}

/** Files in and out. Nothing here leaves the browser. */

const MOST_BYTES = 64 << 20;

/**
 * @param {string} name
 * @param {Blob} blob
 */
export function save(name, blob) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(blob);
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/**
 * @param {string} name
 * @param {number} width
 * @param {Uint8Array} rgba
 * @param {(message: string) => void} complain
 */
export function savePng(name, width, rgba, complain) {
  const pixels = new ImageData(new Uint8ClampedArray(rgba), width);
  const canvas = document.createElement("canvas");
  canvas.width = pixels.width;
  canvas.height = pixels.height;
  canvas.getContext("2d")?.putImageData(pixels, 0, 0);
  canvas.toBlob((blob) => (blob ? save(name, blob) : complain(`${name} is too large for this browser to draw.`)));
}

/**
 * @param {Iterable<File>} files
 * @param {(name: string, content: Uint8Array) => void} open
 */
export async function openFiles(files, open) {
  // A game comes before the art, levels and models that need it.
  const isGame = (/** @type {File} */ file) => Number(file.name === "game.json");
  for (const file of [...files].sort((a, b) => isGame(b) - isGame(a))) {
    // One byte past the limit is enough for the app to refuse the file by name. A folder cannot be
    // read, and is refused as empty.
    const content = await file
      .slice(0, MOST_BYTES + 1)
      .arrayBuffer()
      .catch(() => new ArrayBuffer(0));
    open(file.name, new Uint8Array(content));
  }
}

/** @param {(name: string, content: Uint8Array) => void} open */
export function chooseFiles(open) {
  const input = document.createElement("input");
  input.type = "file";
  input.multiple = true;
  input.onchange = () => openFiles(input.files ?? [], open);
  input.click();
}

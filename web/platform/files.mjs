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
  // A game or a legend comes before the art, levels and models that need it.
  const urgency = (/** @type {File} */ { name }) => Number(name === "game.json") + Number(name.endsWith(".json"));
  for (const file of [...files].sort((a, b) => urgency(b) - urgency(a))) {
    // One byte past the limit is enough for the app to refuse the file by name.
    const content = await file
      .slice(0, MOST_BYTES + 1)
      .arrayBuffer()
      .catch(() => new ArrayBuffer(0));
    open(file.name, new Uint8Array(content));
  }
}

/**
 * The files directly inside a folder that the page can open, by name.
 * @param {FileSystemDirectoryEntry} folder
 */
async function filesIn(folder) {
  const reader = folder.createReader();
  /** @type {() => Promise<FileSystemEntry[]>} */
  const nextBatch = () => new Promise((resolve) => reader.readEntries(resolve, () => resolve([])));
  const entries = [];
  for (let batch; (batch = await nextBatch()).length > 0;) entries.push(...batch);
  const wanted = entries.filter(({ isFile, name }) => isFile && /^[^.].*\.(lvl|txt|tmj|json|onnx|gz)$/i.test(name));
  /** @type {(entry: FileSystemEntry) => Promise<File>} */
  const read = (entry) =>
    new Promise((resolve) =>
      /** @type {FileSystemFileEntry} */ (entry).file(resolve, () => resolve(new File([], entry.name))),
    );
  if (wanted.length === 0) return [new File([], folder.name)];
  return Promise.all(wanted.sort((a, b) => a.name.localeCompare(b.name)).map(read));
}

/**
 * @param {DataTransfer | null} dropped Files and folders.
 * @param {(name: string, content: Uint8Array) => void} open
 */
export async function openDropped(dropped, open) {
  // The items can be asked only while the event lasts, so before anything is awaited.
  const groups = [...(dropped?.items ?? [])].map((item) => {
    const entry = item.webkitGetAsEntry();
    return entry?.isDirectory ? filesIn(/** @type {FileSystemDirectoryEntry} */ (entry)) : (item.getAsFile() ?? []);
  });
  await openFiles((await Promise.all(groups)).flat(), open);
}

/** @param {(name: string, content: Uint8Array) => void} open */
export function chooseFiles(open) {
  const input = document.createElement("input");
  input.type = "file";
  input.multiple = true;
  input.onchange = () => openFiles(input.files ?? [], open);
  input.click();
}

/** Files in and out. Nothing here leaves the browser. */

/** @typedef {import("./app.js").OpenedFile} OpenedFile */
/** @typedef {(files: OpenedFile[]) => void} Open */

const MOST_BYTES = 160 << 20;
const MOST_PIXELS = 1 << 20;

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

/** @param {File} file */
async function pixelsOf(file) {
  const picture = await createImageBitmap(file, { colorSpaceConversion: "none" });
  const { width, height } = picture;
  if (width * height > MOST_PIXELS) return undefined;
  const context = new OffscreenCanvas(width, height).getContext("2d");
  context?.drawImage(picture, 0, 0);
  return context?.getImageData(0, 0, width, height);
}

/**
 * What cannot be read arrives empty, for the app to refuse by name. So does one byte past the limit.
 * @param {File} file
 * @returns {Promise<OpenedFile>}
 */
async function read(file, folder = "") {
  const content = await file
    .slice(0, MOST_BYTES + 1)
    .arrayBuffer()
    .catch(() => new ArrayBuffer(0));
  const picture = /^sprites.*\.png$/i.test(file.name) ? await pixelsOf(file).catch(() => undefined) : undefined;
  return { path: folder + file.name, content: new Uint8Array(content), picture };
}

/** @type {(files: Iterable<File>, open: Open) => Promise<void>} */
export const openFiles = async (files, open) => open(await Promise.all([...files].map((file) => read(file))));

/**
 * The files directly inside a folder, but for hidden ones.
 * @param {FileSystemDirectoryEntry} folder
 */
async function filesIn(folder) {
  const reader = folder.createReader();
  /** @type {() => Promise<FileSystemEntry[]>} */
  const nextBatch = () => new Promise((resolve) => reader.readEntries(resolve, () => resolve([])));
  const entries = [];
  for (let batch; (batch = await nextBatch()).length > 0;) entries.push(...batch);
  const wanted = entries.filter(({ isFile, name }) => isFile && !name.startsWith("."));
  wanted.sort((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }));
  /** @type {(entry: FileSystemEntry) => Promise<File>} */
  const fileOf = (entry) =>
    new Promise((resolve) => {
      const unread = () => resolve(new File([], entry.name));
      if (/\.(lvl|txt|tmj|json|onnx|gz|png)$/i.test(entry.name)) {
        /** @type {FileSystemFileEntry} */ (entry).file(resolve, unread);
      } else unread();
    });
  return Promise.all(wanted.map(async (entry) => read(await fileOf(entry), `${folder.name}/`)));
}

/**
 * @param {DataTransfer | null} dropped Files and folders.
 * @param {Open} open
 */
export async function openDropped(dropped, open) {
  // The items can be asked only while the event lasts, so before anything is awaited.
  const groups = [...(dropped?.items ?? [])].map((item) => {
    const entry = item.webkitGetAsEntry();
    if (entry?.isDirectory) return filesIn(/** @type {FileSystemDirectoryEntry} */ (entry));
    const file = item.getAsFile();
    return file ? read(file) : [];
  });
  open((await Promise.all(groups)).flat());
}

/** @param {Open} open */
export function chooseFiles(open) {
  const input = document.createElement("input");
  input.type = "file";
  input.multiple = true;
  input.onchange = () => openFiles(input.files ?? [], open);
  input.click();
}

/** Lines that the app's own font cannot set, such as Japanese or Arabic, drawn by the browser with its fonts. */

/** Dear ImGui sizes a font by its whole height, which for Roboto is this many ems, with the baseline this far down. */
const EMS_HIGH = 1.172;
const BASELINE = 0.79;
const WIDEST = 4096;

/** @type {OffscreenCanvasRenderingContext2D | undefined} */
let shared;

/** @type {(height: number, bold: boolean) => OffscreenCanvasRenderingContext2D} */
function contextFor(height, bold) {
  shared ??= /** @type {OffscreenCanvasRenderingContext2D} */ (
    new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true })
  );
  shared.font = `${bold ? 500 : 400} ${height / EMS_HIGH}px Tilewright, system-ui, sans-serif`;
  return shared;
}

/**
 * Lends the browser the app's fonts, so that the rest of such a line looks like any other.
 * @param {Uint8Array} regular
 * @param {Uint8Array} medium
 */
export function shareFonts(regular, medium) {
  document.fonts.add(new FontFace("Tilewright", regular.slice(), { weight: "400" }));
  document.fonts.add(new FontFace("Tilewright", medium.slice(), { weight: "500" }));
}

/** @type {(line: string, height: number, bold: boolean) => number} */
export const measureText = (line, height, bold) => contextFor(height, bold).measureText(line).width;

/** @type {(line: string, height: number, bold: boolean) => ImageData} */
export function drawText(line, height, bold) {
  const { canvas } = contextFor(height, bold);
  canvas.width = Math.min(WIDEST, Math.ceil(measureText(line, height, bold)) + 1);
  canvas.height = Math.ceil(height * 1.1);
  const context = contextFor(height, bold); // sizing a canvas resets its font
  context.fillStyle = "white";
  context.fillText(line, 0, Math.round(height * BASELINE));
  return context.getImageData(0, 0, canvas.width, canvas.height);
}

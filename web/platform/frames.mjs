/** Runs frames only while the app asks for them. */

/** Enough for a press and its release to go through Dear ImGui's queue, which takes one event a frame. */
const MOST_FRAMES_AT_ONCE = 4;

/**
 * @param {import("./app.js").App} app
 * @param {HTMLCanvasElement} canvas
 */
export function runFrames(app, canvas) {
  let scheduled = false;
  let contextLost = false;
  let drawing = false; // a frame can open a prompt, under which events go on
  const timing = { frames: 0, milliseconds: 0 };

  function draw() {
    if (contextLost || drawing) return;
    const began = performance.now();
    drawing = true;
    try {
      if (app.frame()) wake();
    } finally {
      drawing = false;
    }
    timing.frames += 1;
    timing.milliseconds += performance.now() - began;
  }

  function wake() {
    if (scheduled || contextLost) return;
    scheduled = true;
    requestAnimationFrame(() => {
      scheduled = false;
      draw();
    });
  }

  /** Acts on all input now. */
  function catchUp() {
    for (let frames = 0; frames < MOST_FRAMES_AT_ONCE && (frames === 0 || app.inputQueued()); frames++) draw();
  }

  canvas.addEventListener("webglcontextlost", (event) => {
    event.preventDefault(); // asks for it back
    contextLost = true;
  });
  canvas.addEventListener("webglcontextrestored", () => {
    contextLost = false;
    app.restoreGraphics();
    wake();
  });
  /** Something has changed that was not input. */
  const refresh = () => (app.showArrivals(), wake());
  return { wake, refresh, catchUp, timing, idle: () => !scheduled };
}

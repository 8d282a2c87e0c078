import fs from "node:fs";
import path from "node:path";

/** A small site laid out as Tilewright 0.1 did it, with that release's service worker, and one model of today's. */
export function writeFirstRelease(folder) {
  const name = "release-0123456789ab";
  const [model] = fs.globSync("models/cave/lstm.*.onnx", { cwd: "build/site" });
  const listed = {
    [`${name}/platform/main.mjs`]: 'navigator.serviceWorker.register("offline.js");',
    [`${name}/${model}`]: fs.readFileSync(`build/site/${model}`),
  };
  const list = JSON.stringify(JSON.stringify({ name, files: Object.keys(listed) }));
  const files = {
    ...listed,
    "index.html": `<title>0.1</title><script type="module" src="${name}/platform/main.mjs"></script>`,
    "offline.js": fs.readFileSync("tests/fixtures/offline-0.1.js.txt", "utf8").replace('"{/* release */}"', list),
    "NOTICES.txt": "",
  };
  for (const [file, content] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(folder, file)), { recursive: true });
    fs.writeFileSync(path.join(folder, file), content);
  }
  return { model };
}

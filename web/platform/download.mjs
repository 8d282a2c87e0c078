/**
 * @param {string | URL} url
 * @param {(bytesSoFar: number) => void} [onProgress]
 * @returns {Promise<Uint8Array<ArrayBuffer>>}
 */
export async function download(url, onProgress) {
  const response = await fetch(url);
  if (!response.ok || !response.body) throw new Error(`the server answered ${response.status}`);
  let bytes = 0;
  const counter = new TransformStream({
    transform(piece, stream) {
      bytes += piece.length;
      onProgress?.(bytes);
      stream.enqueue(piece);
    },
  });
  return new Uint8Array(await new Response(response.body.pipeThrough(counter)).arrayBuffer());
}

const rounded = (value) => value.toLocaleString("en", { maximumSignificantDigits: 3 });

export function time(seconds) {
  if (seconds < 1e-3) return `${rounded(seconds * 1e6)} µs`;
  return seconds < 1 ? `${rounded(seconds * 1e3)} ms` : `${rounded(seconds)} s`;
}

export const megabytes = (bytes) => `${rounded(bytes / 1e6)} MB`;
export const verdict = (target, met) => `${target}: ${met ? "met" : "MISSED"}`;

/** A row for something that took `seconds`, where the peer takes `peerSeconds`. */
export function versus(what, seconds, peer, peerSeconds, leastRatio) {
  const ratio = peerSeconds / seconds;
  const target = leastRatio ? verdict(`${rounded(leastRatio)}x`, ratio >= leastRatio) : "";
  return [what, time(seconds), `${peer} ${time(peerSeconds)}`, `${rounded(ratio)}x`, target];
}

export const alone = (what, measured, target = "") => [what, measured, "", "", target];

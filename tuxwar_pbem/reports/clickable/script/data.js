/** @returns {Promise<Data>} */
function unpacked() {
  const text = atob(document.getElementById("tuxwar-data")?.textContent ?? "");
  const bytes = Uint8Array.from(text, (letter) => letter.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Response(stream).text().then((json) => JSON.parse(json, bare));
}

/**
 * Keys are users' words, so no record may inherit one such as `constructor`.
 * @param {string} _key
 * @param {unknown} value
 */
function bare(_key, value) {
  return value && typeof value === "object" && !Array.isArray(value) ? Object.setPrototypeOf(value, null) : value;
}

export const data = await unpacked();
export const { atlas, menu } = data;

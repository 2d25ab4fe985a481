// Keeps a reader's edits in the browser, so that they outlast a reload.
"use strict";

/** The sketch's code, as it was last edited. @param {PublishedSketch} sketch @returns {Texts} */
function storedTexts(sketch) {
  const texts = { ...sketch.texts };
  try {
    const stored = JSON.parse(localStorage.getItem(storageKey(sketch)) ?? "{}");
    for (const name in texts) if (typeof stored[name] === "string") texts[name] = stored[name];
  } catch {
    // The browser keeps nothing, and storeEdits() tells of that when it comes to matter.
  }
  return texts;
}

/**
 * Returns whether the browser allowed it.
 * @param {PublishedSketch} sketch @param {Texts | null} texts With none, the edits are forgotten.
 */
function storeEdits(sketch, texts) {
  try {
    if (texts) localStorage.setItem(storageKey(sketch), JSON.stringify(texts));
    else localStorage.removeItem(storageKey(sketch));
    return true;
  } catch {
    return false;
  }
}

/** @param {PublishedSketch} sketch */
function storageKey(sketch) {
  return `springlab:${sketch.id}`;
}

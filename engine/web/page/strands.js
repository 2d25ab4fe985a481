// Paints many thin strands into a layer of pixels. The browser strokes them several times as slowly.
// As with the window's own short cut, ends are square and corners are cut.
"use strict";

class StrandLayer {
  #left = Infinity; // the box that has been painted in
  #top = Infinity;
  #right = 0;
  #bottom = 0;
  #color = 0; // as in a pixel, but with no alpha
  #opacity = 0;

  /** @param {number} width @param {number} height */
  constructor(width, height) {
    this.width = width;
    this.height = height;
    this.canvas = new OffscreenCanvas(width, height);
    this.image = new ImageData(width, height);
    this.pixels = new Int32Array(this.image.data.buffer); // each is 0xAABBGGRR
  }

  /**
   * @param {Float32Array | Float64Array} coordinates @param {number} points In each strand.
   * @param {Matrix} toPixels @param {Argb} color @param {number} width In pixels.
   */
  add(coordinates, points, [a, b, c, d, e, f], color, width) {
    this.#color = ((color & 0xff) << 16) | (color & 0xff00) | ((color >> 16) & 0xff);
    this.#opacity = color >>> 24;
    let lastX = 0;
    let lastY = 0;
    for (let at = 0; at < coordinates.length; at += 2) {
      const x = a * coordinates[at] + c * coordinates[at + 1] + e;
      const y = b * coordinates[at] + d * coordinates[at + 1] + f;
      if (at % (2 * points)) {
        const isFlat = Math.abs(x - lastX) > Math.abs(y - lastY);
        if (isFlat) this.#addSegment(lastX, lastY, x, y, width, true);
        else this.#addSegment(lastY, lastX, y, x, width, false);
      }
      lastX = x;
      lastY = y;
      this.#left = Math.min(this.#left, x - width);
      this.#top = Math.min(this.#top, y - width);
      this.#right = Math.max(this.#right, x + width);
      this.#bottom = Math.max(this.#bottom, y + width);
    }
  }

  /** Paint the layer on a canvas that has no transform, and empty it. @param {CanvasDrawImage} target */
  flush(target) {
    const left = Math.max(0, Math.floor(this.#left));
    const top = Math.max(0, Math.floor(this.#top));
    const width = Math.min(this.width, Math.ceil(this.#right)) - left;
    const height = Math.min(this.height, Math.ceil(this.#bottom)) - top;
    this.#left = this.#top = Infinity;
    this.#right = this.#bottom = 0;
    if (!(width > 0 && height > 0)) return;
    this.canvas.getContext("2d")?.putImageData(this.image, 0, 0, left, top, width, height);
    target.drawImage(this.canvas, left, top, width, height, left, top, width, height);
    this.pixels.fill(0, top * this.width, (top + height) * this.width);
  }

  /**
   * Goes along u a pixel at a time, and covers the segment's span of v there.
   * If it `isFlat`, u is x and v is y. Otherwise it is the other way round.
   * @param {number} u1 @param {number} v1 @param {number} u2 @param {number} v2
   * @param {number} width @param {boolean} isFlat
   */
  #addSegment(u1, v1, u2, v2, width, isFlat) {
    const pixels = this.pixels;
    const color = this.#color;
    const opacity = this.#opacity;
    const slope = (v2 - v1) / (u2 - u1);
    const half = (width / 2) * Math.sqrt(1 + slope * slope);
    const uStride = isFlat ? 1 : this.width;
    const vStride = isFlat ? this.width : 1;
    const uLimit = isFlat ? this.width : this.height;
    const vLimit = isFlat ? this.height : this.width;
    const first = Math.floor(Math.min(Math.max(Math.min(u1, u2) + 0.5, 0), uLimit)) | 0;
    const end = Math.floor(Math.min(Math.max(Math.max(u1, u2) + 0.5, 0), uLimit)) | 0;
    for (let u = first; u < end; u++) {
      const middle = v1 + slope * (u + 0.5 - u1);
      const low = Math.max(middle - half, 0);
      const high = Math.min(middle + half, vLimit);
      if (!(low < high)) continue;
      for (let v = low | 0; v < high; v++) {
        const covered = (v + 1 < high ? v + 1 : high) - (v > low ? v : low);
        const at = u * uStride + v * vStride;
        pixels[at] = blended(pixels[at], color, (covered * opacity + 0.5) | 0);
      }
    }
  }
}

/**
 * A pixel with a colour laid over it. Red and blue are worked out at once, in one number.
 * @param {number} old @param {number} color @param {number} alpha
 */
function blended(old, color, alpha) {
  const oldAlpha = old >>> 24;
  if (alpha === 255 || oldAlpha === 0) return (alpha << 24) | color;
  let total = 255;
  let share = alpha + (alpha >> 7); // of the new colour, out of 256
  if (oldAlpha < 255) {
    total = alpha + (((oldAlpha * (255 - alpha) + 128) * 257) >> 16); // that is, divided by 255
    share = ((alpha << 8) / total) | 0;
  }
  const rest = 256 - share;
  const redAndBlue = (Math.imul(color & 0xff00ff, share) + Math.imul(old & 0xff00ff, rest)) | 0;
  const green = (color & 0xff00) * share + (old & 0xff00) * rest;
  return (total << 24) | ((redAndBlue >>> 8) & 0xff00ff) | ((green >> 8) & 0xff00);
}

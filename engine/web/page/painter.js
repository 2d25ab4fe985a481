// Paints frames on a canvas. The page uses it for what is shown, and the worker for get().
"use strict";

/** @type {Record<number, CanvasLineCap>} By the numbers of engine/api/basics/constants.py. */
const CAPS = { 1: "butt", 2: "round", 4: "square" };
/** @type {Record<number, CanvasLineJoin>} */
const JOINS = { 2: "round", 8: "miter", 32: "bevel" };

// The verbs of a path. Any other is a cubic curve.
const CLOSE_PATH = 0;
const MOVE_TO = 1;
const LINE_TO = 2;

// These three are in pixels, and are those of engine/paint/, so that the two pictures agree.
const THINNEST = 0.25; // as in Processing, even a weight of 0 leaves a faint line
const FINE_WIDTH = 1.5; // a thinner line has whole numbers fall in the middle of a pixel
const TINY_WIDTH = 2; // up to this, a point or a cap need not be round

// Strands go by a StrandLayer if they are no wider than this, and have so many segments.
const BATCH_WIDTH = 6;
const BATCH_SEGMENTS = 100;

const SPARE_FONT = "100px sans-serif"; // for characters whose outlines the page lacks
const SPARE_SIZE = 100;

class Painter {
  /** @type {Map<Glyph, Path2D>} */
  #glyphPaths = new Map();
  /** @type {StrandLayer | null} */
  #layer = null;
  #hasStrands = false; // in that layer
  #scaleX = 1;
  #scaleY = 1;
  /** @type {Matrix | null} The sketch's transform that the context has, if it has one. */
  #matrix = null;
  /** @type {Matrix} */
  #toPixels = [1, 0, 0, 1, 0, 0];
  #zoom = 1; // pixels for each unit, on average
  #isUpright = true; // not turned or mirrored, and scaled about equally both ways

  /**
   * @param {Omit<OffscreenCanvasRenderingContext2D, "canvas"> & { canvas: Sized }} context
   * @param {Fonts} fonts
   * @param {(name: string) => void} onSave Called at a save(), while the canvas shows what to save.
   */
  constructor(context, fonts, onSave = () => {}) {
    this.context = context;
    this.fonts = fonts;
    this.onSave = onSave;
  }

  /** Paint a frame over what is there, so that it fills the canvas. @param {Frame} frame */
  paint(frame) {
    const context = this.context;
    this.#scaleX = context.canvas.width / frame.width;
    this.#scaleY = context.canvas.height / frame.height;
    this.#matrix = null;
    context.imageSmoothingEnabled = frame.smooth;
    for (const op of frame.ops) {
      const method = /** @type {(op: Op) => void} */ (this[op[0]]);
      if (op[0] !== "strands") this.#flushStrands();
      method.call(this, op);
    }
    this.#flushStrands();
  }

  // A method for each kind of op.

  /** @param {OpOf<"background" | "clear">} op */
  background([, color]) {
    const { width, height } = this.context.canvas;
    this.#fillPixels(color, 0, 0, width, height);
  }

  /** @param {OpOf<"clear">} op */
  clear(op) {
    this.#wipe();
    this.background(op);
  }

  /** @param {OpOf<"cover">} op */
  cover([, picture]) {
    const { width, height } = this.context.canvas;
    this.#wipe();
    this.context.drawImage(picture, 0, 0, width, height);
  }

  /** @param {OpOf<"save">} op */
  save([, name]) {
    this.onSave(name);
  }

  /** @param {OpOf<"point">} op */
  point([, matrix, [color, weight, cap], x, y]) {
    this.#use(matrix);
    const width = weight * this.#zoom;
    const half = weight / 2;
    if (width <= TINY_WIDTH) {
      const [left, top] = this.#inPixels(x, y).map((at) => Math.floor(at + 0.5));
      const side = Math.max(1, Math.round(width));
      this.context.globalAlpha = Math.min(1, Math.max(width, THINNEST)); // fainter, not smaller
      this.#fillPixels(color, left - side + 1, top - side + 1, side, side);
      this.context.globalAlpha = 1;
    } else if (CAPS[cap] === "round") {
      this.ellipse(["ellipse", matrix, color, undefined, x, y, half, half]);
    } else {
      this.rect(["rect", matrix, color, undefined, [x - half, y - half, x + half, y + half]]);
    }
  }

  /** @param {OpOf<"line">} op */
  line([, matrix, stroke, x1, y1, x2, y2]) {
    const context = this.context;
    this.#use(matrix);
    const width = this.#widthOf(stroke);
    context.beginPath();
    if (this.#isUpright && (x1 === x2 || y1 === y2)) {
      const [left, top, right, bottom] = this.#snapped([x1, y1, x2, y2], width);
      context.moveTo(left, top);
      context.lineTo(right, bottom);
      this.#finish(0, stroke, width);
    } else {
      this.#centreIfFine(stroke);
      context.moveTo(x1, y1);
      context.lineTo(x2, y2);
      this.#finish(0, stroke);
    }
  }

  /** @param {OpOf<"rect">} op */
  rect([, matrix, fill, stroke, box]) {
    this.#use(matrix);
    let [left, top, right, bottom] = box;
    let width;
    // On the pixel grid an outline is crisp, and boxes that touch have no seam.
    const coversAPixel = Math.min(right - left, bottom - top) * this.#zoom >= 0.99;
    if (this.#isUpright && (stroke || coversAPixel)) {
      width = stroke ? this.#widthOf(stroke) : 0;
      [left, top, right, bottom] = this.#snapped(box, width);
    }
    this.context.beginPath();
    this.context.rect(left, top, right - left, bottom - top);
    this.#finish(fill, stroke, width);
  }

  /** @param {OpOf<"ellipse">} op */
  ellipse([, matrix, fill, stroke, x, y, radiusX, radiusY]) {
    const [strokeColor, weight] = stroke ?? [0, 0];
    const half = weight / 2;
    if (stroke && half > Math.min(radiusX, radiusY)) {
      // The browser would leave a hole in a stroke that is wider than its ellipse.
      this.ellipse(["ellipse", matrix, fill, undefined, x, y, radiusX, radiusY]);
      this.ellipse([
        "ellipse",
        matrix,
        strokeColor,
        undefined,
        x,
        y,
        radiusX + half,
        radiusY + half,
      ]);
      return;
    }
    this.#use(matrix);
    this.context.beginPath();
    this.context.ellipse(x, y, radiusX, radiusY, 0, 0, 2 * Math.PI);
    this.context.closePath();
    this.#finish(fill, stroke);
  }

  /** @param {OpOf<"circles">} op */
  circles([, matrix, fill, stroke, rows]) {
    for (let at = 0; at < rows.length; at += 3) {
      const radius = rows[at + 2];
      this.ellipse(["ellipse", matrix, fill, stroke, rows[at], rows[at + 1], radius, radius]);
    }
  }

  /** @param {OpOf<"path">} op */
  path([, matrix, fill, stroke, verbs, coordinates]) {
    this.#use(matrix);
    if (stroke && verbs.includes(LINE_TO)) this.#centreIfFine(stroke);
    this.context.beginPath();
    tracePath(this.context, verbs, coordinates);
    this.#finish(fill, stroke);
  }

  /** @param {OpOf<"strands">} op */
  strands([, matrix, stroke, coordinates, points]) {
    const context = this.context;
    this.#use(matrix);
    const [color] = stroke;
    const width = Math.max(this.#widthOf(stroke), THINNEST);
    const segments = (coordinates.length / 2 / points) * (points - 1);
    const [a, b, c, d, e, f] = this.#toPixels;
    const keepsCirclesRound = Math.abs(a - d) + Math.abs(b + c) < 0.05 * this.#zoom;
    if (segments >= BATCH_SEGMENTS && width <= BATCH_WIDTH && keepsCirclesRound) {
      const shift = width < FINE_WIDTH ? 0.5 : 0;
      this.#strandLayer().add(
        coordinates,
        points,
        [a, b, c, d, e + shift, f + shift],
        color,
        width,
      );
      return;
    }
    this.#flushStrands();
    this.#use(matrix);
    this.#setStroke(stroke);
    this.#centreIfFine(stroke);
    for (let start = 0; start < coordinates.length; start += 2 * points) {
      context.beginPath();
      for (let at = start; at < start + 2 * points; at += 2) {
        context.lineTo(coordinates[at], coordinates[at + 1]);
      }
      context.stroke();
    }
  }

  /** @param {OpOf<"text">} op */
  text([, matrix, color, font, size, line, x, y]) {
    const context = this.context;
    this.#use(matrix);
    this.#matrix = null;
    context.fillStyle = cssColor(color);
    context.transform(size, 0, 0, size, x, y);
    for (const character of line.replaceAll("\t", "    ").replace(/[\p{C}\p{Z}]/gu, " ")) {
      const glyph = this.glyph(font, character);
      if (this.fonts[font]?.[character]) {
        context.fill(this.#pathOf(glyph));
      } else {
        context.save();
        context.scale(1 / SPARE_SIZE, 1 / SPARE_SIZE);
        context.fillText(character, 0, 0);
        context.restore();
      }
      const [advance] = glyph;
      context.translate(advance, 0);
    }
  }

  /** @param {OpOf<"image">} op */
  image([, matrix, picture, alpha, [left, top, right, bottom]]) {
    this.#use(matrix);
    this.context.globalAlpha = alpha / 255;
    this.context.drawImage(picture, left, top, right - left, bottom - top);
    this.context.globalAlpha = 1;
  }

  /**
   * A character that the page has no outline for gets its width from the browser.
   * @param {string} font @param {string} character @returns {Glyph}
   */
  glyph(font, character) {
    const known = this.fonts[font]?.[character];
    if (known) return known;
    this.context.font = SPARE_FONT;
    return [this.context.measureText(character).width / SPARE_SIZE, "", []];
  }

  /** @param {Glyph} glyph */
  #pathOf(glyph) {
    let path = this.#glyphPaths.get(glyph);
    if (!path) {
      path = new Path2D();
      const [, verbs, coordinates] = glyph;
      tracePath(path, Array.from(verbs, Number), coordinates);
      this.#glyphPaths.set(glyph, path);
    }
    return path;
  }

  #strandLayer() {
    const { width, height } = this.context.canvas;
    if (this.#layer?.width !== width || this.#layer.height !== height) {
      this.#layer = new StrandLayer(width, height);
    }
    this.#hasStrands = true;
    return this.#layer;
  }

  #flushStrands() {
    if (!this.#hasStrands) return;
    this.#hasStrands = false;
    this.#usePixels();
    this.#layer?.flush(this.context);
  }

  // The transform.

  /** Draw in the sketch's coordinates, under this transform. @param {Matrix} matrix */
  #use(matrix) {
    if (matrix === this.#matrix) return;
    const across = this.#scaleX;
    const down = this.#scaleY;
    const [a, b, c, d, e, f] = matrix.map((entry, at) => entry * (at % 2 ? down : across));
    this.#matrix = matrix;
    this.#toPixels = [a, b, c, d, e, f];
    this.#zoom = Math.hypot(a, b, c, d) / Math.SQRT2;
    this.#isUpright = b === 0 && c === 0 && 0.97 * d < a && a < 1.03 * d;
    this.context.setTransform(a, b, c, d, e, f);
  }

  #usePixels() {
    this.#matrix = null;
    this.context.resetTransform();
  }

  /** In pixels. @param {Stroke} stroke */
  #widthOf([, weight]) {
    return weight * this.#zoom;
  }

  /** @param {Stroke} stroke */
  #centreIfFine(stroke) {
    if (this.#widthOf(stroke) >= FINE_WIDTH) return;
    const [a, b, c, d, e, f] = this.#toPixels;
    this.#matrix = null;
    this.context.setTransform(a, b, c, d, e + 0.5, f + 0.5);
  }

  /** @param {number} x @param {number} y */
  #inPixels(x, y) {
    const [a, b, c, d, e, f] = this.#toPixels;
    return [a * x + c * y + e, b * x + d * y + f];
  }

  /**
   * Go over to pixels, and move two points so that strokes through them start on the grid.
   * @param {Box} points @param {number} width
   */
  #snapped([x1, y1, x2, y2], width) {
    const half = width ? Math.max(width, 1) / 2 : 0;
    const places = [...this.#inPixels(x1, y1), ...this.#inPixels(x2, y2)];
    this.#usePixels();
    return places.map((at) => Math.floor(at + 0.501 - half) + half);
  }

  // Colours.

  /**
   * Fill and stroke the context's path.
   * @param {Argb} fill @param {Stroke | undefined} stroke
   * @param {number} [width] Of the stroke, if the path is in pixels.
   */
  #finish(fill, stroke, width) {
    if (fill) {
      this.context.fillStyle = cssColor(fill);
      this.context.fill();
    }
    if (stroke) {
      this.#setStroke(stroke);
      if (width !== undefined) this.context.lineWidth = Math.max(width, THINNEST);
      this.context.stroke();
    }
  }

  /** @param {Stroke} stroke */
  #setStroke([color, weight, cap, join]) {
    const context = this.context;
    context.strokeStyle = cssColor(color);
    context.lineWidth = Math.max(weight, THINNEST / this.#zoom);
    context.lineCap = CAPS[cap];
    context.lineJoin = JOINS[join];
  }

  /** @param {Argb} color @param {[number, number, number, number]} region */
  #fillPixels(color, ...region) {
    this.#usePixels();
    this.context.fillStyle = cssColor(color);
    this.context.fillRect(...region);
  }

  #wipe() {
    this.#usePixels();
    this.context.clearRect(0, 0, this.context.canvas.width, this.context.canvas.height);
  }
}

/**
 * The frames to paint, once this one has joined them and hidden what it covers.
 * @param {Frame[]} frames @param {Frame} frame
 */
function withFrame(frames, frame) {
  const savesFile = (/** @type {Frame} */ { ops }) => ops.some(([kind]) => kind === "save");
  return [...(frame.clears ? frames.filter(savesFile) : frames), frame];
}

/**
 * @param {CanvasPath} path @param {Iterable<number>} verbs
 * @param {ArrayLike<number>} coordinates
 */
function tracePath(path, verbs, coordinates) {
  let at = 0;
  const next = () => coordinates[at++];
  for (const verb of verbs) {
    if (verb === CLOSE_PATH) path.closePath();
    else if (verb === MOVE_TO) path.moveTo(next(), next());
    else if (verb === LINE_TO) path.lineTo(next(), next());
    else path.bezierCurveTo(next(), next(), next(), next(), next(), next());
  }
}

/** @param {Argb} color */
function cssColor(color) {
  const rgba = (color << 8) | (color >>> 24);
  return `#${(rgba >>> 0).toString(16).padStart(8, "0")}`;
}

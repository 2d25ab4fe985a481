// The canvas: its picture, and the mouse, touch and keys that go from it to the sketch.
"use strict";

const MOST_PIXELS = 2_500_000;
const BUTTON_BITS = [1, 4, 2]; // in a PointerEvent's `buttons`: left, middle and right
const WHEEL_NOTCH = 100; // pixels of scrolling

class Stage {
  usesWheel = false;
  #canvas = byId("canvas", HTMLCanvasElement);
  #poster = byId("poster", HTMLImageElement);
  #context = /** @type {CanvasRenderingContext2D} */ (
    this.#canvas.getContext("2d", { alpha: false })
  );
  #size = [400, 400]; // in the sketch's units
  /** @type {Frame | null} The last, if it needs no earlier one. */
  #wholeFrame = null;
  /** @type {Frame[]} */
  #waiting = [];
  #mouse = { x: 0, y: 0 };
  /** @type {Set<number>} */
  #heldButtons = new Set();
  /** @type {Map<string, string>} The name that each had when it went down, by its place. */
  #heldKeys = new Map();
  #scrolled = 0;

  /**
   * @param {Fonts} fonts
   * @param {(input: SketchInput) => void} send
   * @param {(name: string, picture: OffscreenCanvas) => void} onSave
   */
  constructor(fonts, send, onSave) {
    this.send = send;
    this.painter = new Painter(this.#context, fonts, (name) =>
      onSave(name, this.#copy(this.#size)),
    );
    const canvas = this.#canvas;
    new ResizeObserver(() => this.#fitPixels()).observe(canvas);
    canvas.addEventListener("pointerdown", (event) => this.#onPointer(event));
    canvas.addEventListener("pointermove", (event) => this.#onPointer(event));
    canvas.addEventListener("pointerup", (event) => this.#onPointer(event));
    canvas.addEventListener("pointercancel", () => this.#releaseAll());
    canvas.addEventListener("blur", () => this.#releaseAll());
    canvas.addEventListener("contextmenu", (event) => event.preventDefault());
    canvas.addEventListener("wheel", (event) => this.#onWheel(event), { passive: false });
    canvas.addEventListener("keydown", (event) => this.#onKeyDown(event));
    canvas.addEventListener("keyup", (event) => this.#releaseKey(event.code));
  }

  /** Show a sketch's picture until its first frame comes. @param {PublishedSketch} sketch */
  showPoster(sketch) {
    this.#poster.src = sketch.poster;
    this.#poster.hidden = false;
    this.#waiting = [];
    this.#canvas.ariaLabel = `The canvas of ${sketch.title}. It takes the mouse and keys.`;
    this.#wholeFrame = null;
    this.#setSize(...sketch.size);
  }

  /**
   * Frames wait for the display's next tick. Python is set to work at that tick too, so it
   * computes one frame while the last is painted.
   * @param {Frame} frame
   */
  show(frame) {
    if (!this.#waiting.length) requestAnimationFrame(() => this.#paintWaiting());
    this.#waiting = withFrame(this.#waiting, frame);
  }

  #paintWaiting() {
    for (const frame of this.#waiting.splice(0)) this.#paint(frame);
  }

  /** @param {Frame} frame */
  #paint(frame) {
    const [width, height] = this.#size;
    this.#wholeFrame = null;
    if (frame.width !== width || frame.height !== height) this.#setSize(frame.width, frame.height);
    this.painter.paint(frame);
    if (frame.clears) this.#wholeFrame = frame;
    if (!this.#poster.hidden) this.#poster.hidden = true;
  }

  /** @param {number} width @param {number} height */
  #setSize(width, height) {
    this.#size = [width, height];
    byId("stage", HTMLElement).style.setProperty("--shape", String(width / height));
    this.#fitPixels();
  }

  /** Give the canvas as many pixels as it covers on the screen, and keep its picture. */
  #fitPixels() {
    const canvas = this.#canvas;
    const box = canvas.getBoundingClientRect();
    const density = Math.min(devicePixelRatio, Math.sqrt(MOST_PIXELS / (box.width * box.height)));
    const width = Math.max(1, Math.round(box.width * density));
    const height = Math.max(1, Math.round(box.height * density));
    if (width === canvas.width && height === canvas.height) return;
    const old = this.#copy([canvas.width, canvas.height]);
    canvas.width = width;
    canvas.height = height;
    this.#context.drawImage(old, 0, 0, width, height);
    if (this.#wholeFrame) {
      const ops = this.#wholeFrame.ops.filter(([kind]) => kind !== "save");
      this.painter.paint({ ...this.#wholeFrame, ops });
    }
  }

  /** @param {number[]} size */
  #copy([width, height]) {
    const copy = new OffscreenCanvas(width, height);
    copy.getContext("2d")?.drawImage(this.#canvas, 0, 0, width, height);
    return copy;
  }

  /** @param {PointerEvent} event */
  #onPointer(event) {
    if (!event.isPrimary) return;
    const box = this.#canvas.getBoundingClientRect();
    const [width, height] = this.#size;
    const x = ((event.clientX - box.left) / box.width) * width;
    const y = ((event.clientY - box.top) / box.height) * height;
    this.#mouse = { x, y };
    if (event.type === "pointerdown") this.#canvas.setPointerCapture(event.pointerId);
    // A second button that goes down or up comes as a move, so the bits are what to go by.
    const bit = BUTTON_BITS[event.button];
    if (bit) this.#setButton(event.button, (event.buttons & bit) !== 0);
    else this.send({ kind: "move", x, y });
  }

  /** @param {number} button @param {boolean} down */
  #setButton(button, down) {
    if (down === this.#heldButtons.has(button)) return;
    if (down) this.#heldButtons.add(button);
    else this.#heldButtons.delete(button);
    this.send({ kind: "button", ...this.#mouse, button, down });
  }

  /** @param {WheelEvent} event */
  #onWheel(event) {
    if (!this.usesWheel || event.ctrlKey) return; // then it scrolls or zooms the page
    event.preventDefault();
    const isInPixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL;
    this.#scrolled += isInPixels ? event.deltaY / WHEEL_NOTCH : Math.sign(event.deltaY);
    const count = Math.trunc(this.#scrolled);
    this.#scrolled -= count;
    if (count) this.send({ kind: "wheel", count });
  }

  /** @param {KeyboardEvent} event */
  #onKeyDown(event) {
    if (event.key === "Tab") return;
    const isBrowsers = event.ctrlKey || event.metaKey || event.altKey || /^F\d/.test(event.key);
    if (!isBrowsers) event.preventDefault(); // or Space and the arrows would scroll
    const name = this.#heldKeys.get(event.code) ?? event.key;
    this.#heldKeys.set(event.code, name);
    this.send({ kind: "key", name, place: event.code, down: true });
  }

  /** @param {string} place */
  #releaseKey(place) {
    const name = this.#heldKeys.get(place);
    this.#heldKeys.delete(place);
    if (name) this.send({ kind: "key", name, place, down: false });
  }

  /** A release is never reported once something else has the keyboard. */
  #releaseAll() {
    for (const place of this.#heldKeys.keys()) this.#releaseKey(place);
    for (const button of this.#heldButtons) this.#setButton(button, false);
  }
}

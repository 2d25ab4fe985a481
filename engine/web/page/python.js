// The page's end of the worker. It sends one turn at a time, and keeps the frames in step.
"use strict";

// A turn that takes longer is shown as busy. One in which Python has not said where it is gets
// more time, as it may be starting a library.
const STUCK_MS = 1500;
const SILENT_MS = 5000;
const TICKS_A_SECOND = 60; // of a usual display

/**
 * @typedef {object} PythonListener
 * @property {(message: FromWorker, isOutdated: boolean) => void} hear
 *   A turn is outdated if the code has been changed, or another sketch opened, since it began.
 * @property {(call: LongCall | null, seconds: number) => void} stuck Called again and again.
 */

class Python {
  #playing = true;
  /** @type {Worker | null} */
  #worker = null;
  /** @type {PythonRequest[]} */
  #waiting = [];
  /** @type {Texts | null} */
  #textsSent = null;
  #isInTurn = false;
  #isLoading = true;
  #turnBegan = 0;
  /** @type {LongCall | null} */
  #longCall = null;
  #rate = 60;
  #canStep = false;
  #framesOwed = 0;
  #lastTick = 0;
  #isTickDue = false;

  /** @param {Published} published @param {PythonListener} listener */
  constructor(published, listener) {
    this.published = published;
    this.listener = listener;
    const version = published.pyodide + published.engineId;
    this.kept = {
      snapshot: new KeptFile("snapshot", version),
      numpy: new KeptFile("numpy", version),
    };
  }

  get playing() {
    return this.#playing;
  }

  set playing(playing) {
    this.#playing = playing;
    this.#keepTicking();
  }

  get isAlive() {
    return this.#worker !== null;
  }

  /** Whether new code is waiting for the turn to end. */
  get hasNewCode() {
    return this.#waiting.some(
      (request) =>
        request.kind === "open" || (request.kind === "edit" && request.texts !== this.#textsSent),
    );
  }

  get isStuck() {
    const limit = this.#longCall ? STUCK_MS : SILENT_MS;
    return this.#isInTurn && !this.#isLoading && performance.now() - this.#turnBegan > limit;
  }

  /** Start afresh. That is also the only way to end a call, and it needs a sketch opening next. */
  start() {
    this.end();
    // Pyodide needs a module, and a page opened from disk can start one only from a data address.
    const script = `data:text/javascript,${encodeURIComponent(this.published.worker)}`;
    const worker = new Worker(script, { type: "module" });
    worker.onmessage = ({ data }) => worker === this.#worker && this.#hear(data);
    worker.onerror = () => this.#hear({ kind: "unreachable", what: "Python" });
    this.#worker = worker;
    this.#sendStart(worker);
  }

  /** @param {Worker} worker */
  async #sendStart(worker) {
    const published = { ...this.published, sketches: [] };
    const snapshot = await this.kept.snapshot.contents;
    const numpy = await this.kept.numpy.contents;
    if (worker === this.#worker)
      this.#post({ kind: "start", published, kept: { snapshot, numpy } });
  }

  end() {
    this.#worker?.terminate();
    this.#worker = null;
    this.#waiting = [];
    this.#isInTurn = false;
    this.#isLoading = true;
    this.#canStep = false;
  }

  /** @param {PythonRequest[]} requests */
  send(...requests) {
    if (!this.#worker) return;
    for (const request of requests) {
      if (request.kind === "open") this.#waiting = [];
      if (supersedes(request, this.#waiting.at(-1))) this.#waiting.pop();
      this.#waiting.push(request);
    }
    // The mouse moves more often than frames come, and can wait for the next.
    if (requests[0].kind === "move") this.#keepTicking();
    else this.#takeTurn();
  }

  get #stepsInATick() {
    return Math.ceil(this.#rate / TICKS_A_SECOND);
  }

  /** @param {number} now */
  #tick(now) {
    this.#isTickDue = false;
    // A late frame is made up for, but only one: more would show as a spurt.
    const most = this.#stepsInATick + 1;
    const owed = this.#framesOwed + ((now - this.#lastTick) / 1000) * this.#rate;
    this.#framesOwed = this.#playing ? Math.min(owed, most) : 0;
    this.#lastTick = now;
    if (this.isStuck) this.listener.stuck(this.#longCall, (now - this.#turnBegan) / 1000);
    this.#takeTurn();
  }

  /** The ticks rest while there is nothing for them to do. */
  #keepTicking() {
    if (this.#isTickDue || this.#isLoading) return;
    this.#isTickDue = true;
    requestAnimationFrame((now) => this.#tick(now));
  }

  /** Send what is waiting, with the steps that are due, unless Python is still at work. */
  #takeTurn() {
    const isRunning = this.#playing && this.#canStep;
    if (this.#isInTurn || this.#waiting.length || isRunning) this.#keepTicking();
    if (this.#isInTurn || this.#isLoading) return;
    const requests = this.#waiting;
    if (this.#playing && (this.#canStep || requests.length)) {
      // The quarter keeps the display's slightly uneven ticks from skipping a frame.
      const steps = Math.min(Math.floor(this.#framesOwed + 0.25), this.#stepsInATick);
      this.#framesOwed -= steps;
      for (let step = 0; step < steps; step++) requests.push({ kind: "step" });
      if (requests.length) requests.push({ kind: "begin" });
    }
    if (!requests.length) return;
    for (const request of requests) if ("texts" in request) this.#textsSent = request.texts;
    this.#waiting = [];
    this.#isInTurn = true;
    this.#turnBegan = performance.now();
    this.#longCall = null;
    this.#post({ kind: "turn", requests });
  }

  /** @param {FromWorker} message */
  #hear(message) {
    const isOutdated = this.hasNewCode;
    const isForAnotherSketch = this.#waiting[0]?.kind === "open";
    if (message.kind === "loading" || message.kind === "loaded") {
      this.#isLoading = message.kind === "loading";
      this.#turnBegan = performance.now();
      this.#longCall = null;
    } else if (message.kind === "keep") {
      this.kept[message.name].keep(message.contents);
      return;
    } else if (message.kind === "busy") {
      this.#longCall = message.call;
    } else if (message.kind === "done") {
      this.#isInTurn = false;
      this.#rate = message.report.rate;
      this.#canStep = message.report.canStep;
    } else {
      for (const file of Object.values(this.kept)) file.keep(undefined); // it may be to blame
      this.end();
    }
    this.#takeTurn();
    if (!(message.kind === "done" && isForAnotherSketch)) this.listener.hear(message, isOutdated);
  }

  /** @param {ToWorker} message */
  #post(message) {
    this.#worker?.postMessage(message);
  }
}

/**
 * Whether a request leaves nothing for the one before it to do.
 * @param {PythonRequest} request @param {PythonRequest | undefined} last
 */
function supersedes(request, last) {
  if (request.kind === "slide") return last?.kind === "slide" && last.name === request.name;
  return request.kind === last?.kind && (request.kind === "move" || request.kind === "edit");
}

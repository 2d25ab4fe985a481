// Puts the page together: which sketch is open, its buttons, and what Python says of it.
"use strict";

const SEND_AFTER_MS = 150; // without a key, before an edit is tried
const SETTLE_AFTER_MS = 1000; // without a key, before a line counts as finished
const PATIENCE_SECONDS = 4; // for a call that keeps new code waiting
const NO_STORAGE = "This browser will not keep your edits. Download the code before you leave.";

class Page {
  #stageCard = new Card("stage-card");
  #codeCard = new Card("code-card");
  #notice = new Card("notice");
  #controls = byId("controls", HTMLFieldSetElement);
  #transport = byId("transport", HTMLFieldSetElement);
  /** @type {Problem | null} */
  #problem = null;
  /** @type {Problem[]} Lines that load, but cannot do what they seem to. */
  #notes = [];
  /** @type {CardContents | null} Why the sketch is not running, if Python cannot say. */
  #interruption = null;
  /** @type {Problem | null} Where it was stopped. It has not been started since. */
  #stoppedAt = null;
  #isTyping = false;
  #isUnsent = false;
  #hasWarnedOfStorage = false;
  /** @type {number[]} */
  #timers = [];

  /** @param {Published} published */
  constructor(published) {
    this.published = published;
    this.sketch = published.sketches[0];
    this.python = new Python(published, {
      hear: (message, isOutdated) => this.#hear(message, isOutdated),
      stuck: (call, seconds) => this.#showStuck(call, seconds),
    });
    this.stage = new Stage(
      published.fonts,
      (input) => this.python.send(input),
      (name, picture) => this.#offerPicture(name, picture),
    );
    this.editor = new Editor(published, () => this.#onEdit());
    this.sliders = new Sliders((request) => this.#ask(request));
    this.#connectButtons();
    this.python.start();
    this.#open();
    addEventListener("hashchange", () => this.#open());
  }

  #connectButtons() {
    /** @param {string} id @param {() => void} action */
    const connect = (id, action) => byId(id, HTMLElement).addEventListener("click", action);
    connect("play", () => this.#play(!this.python.playing));
    connect("step", () => {
      this.#play(false);
      this.#ask({ kind: "step" });
    });
    connect("rerun", () => this.#rerun());
    connect("original", () => this.#putBack());
    connect("download", () => this.#download());
    const { sketches } = this.published;
    const links = sketches.map(({ title }, index) => {
      const link = element("a", "", `${index + 1}`, element("span", "", title));
      return Object.assign(link, { href: `#${index + 1}`, title, ariaLabel: title });
    });
    if (links.length > 1) byId("sketches", HTMLElement).append(...links);
  }

  /** Open the sketch whose number ends the page's address. */
  #open() {
    const { sketches } = this.published;
    const sketch = sketches[Number(location.hash.slice(1)) - 1] ?? sketches[0];
    const number = sketches.indexOf(sketch) + 1;
    this.sketch = sketch;
    setText(byId("title", HTMLElement), sketch.title);
    setText(byId("about", HTMLElement), sketch.text);
    for (const link of byId("sketches", HTMLElement).children) {
      link.ariaCurrent = link.getAttribute("href") === `#${number}` ? "page" : null;
    }
    const next = byId("next", HTMLAnchorElement);
    next.hidden = number === sketches.length;
    next.href = `#${number + 1}`;
    setText(next, `Next: ${sketches[number]?.title}`);
    const presets = sketch.presets.map(({ label, values }) =>
      button(label, () => this.#ask({ kind: "set", values })),
    );
    byId("presets", HTMLElement).replaceChildren(...presets);

    this.#endTyping();
    this.#problem = null;
    this.#notes = [];
    this.#notice.show(null);
    this.#showPrinted([]);
    this.stage.showPoster(sketch);
    this.sliders.show(sketch.sliders);
    this.editor.open(storedTexts(sketch), sketch.main);
    this.#showWhetherEdited();
    this.#play(true);
    this.#start();
  }

  // Running.

  /** Run the code from the beginning, whatever Python is doing. */
  #start() {
    if (this.python.isStuck || !this.python.isAlive) this.python.start();
    this.#stoppedAt = null;
    this.#interruption = null;
    this.python.send(this.#opening(), { kind: "rerun" });
    this.#showCards();
  }

  /** @returns {PythonRequest} */
  #opening() {
    return { kind: "open", sketch: this.sketch, texts: this.editor.texts };
  }

  #rerun() {
    if (this.python.isStuck || !this.python.isAlive) this.#start();
    else this.#ask({ kind: "rerun" });
  }

  /** @param {boolean} playing */
  #play(playing) {
    this.python.playing = playing;
    setText(byId("play", HTMLElement), playing ? "Pause" : "Play");
  }

  /** Send a request, after any typing that came before it. @param {PythonRequest} request */
  #ask(request) {
    if (this.#isTyping) this.#settle();
    if (request.kind !== "step") this.#stoppedAt = null;
    this.python.send(request);
  }

  /** @param {LongCall | null} call @param {number} seconds */
  #showStuck(call, seconds) {
    if (this.python.hasNewCode && seconds > PATIENCE_SECONDS && !this.#isTyping) {
      this.#start();
      return;
    }
    // Inside one long sum, such as 9 ** 9 ** 9, Python cannot say where it is.
    const unplaced = { fix: "", file: "", line: 0, place: "", action: null, isBlowUp: false };
    const stopped = call?.stopped ?? { ...unplaced, cause: "The sketch was stopped." };
    const stop = () => {
      this.python.start();
      this.python.send(this.#opening());
      this.#stoppedAt = stopped;
      this.#interruption = null;
      this.#endTyping();
      this.#showCards();
    };
    this.#interruption = {
      tone: "advice",
      message: call?.running.cause ?? `The sketch has been busy for ${Math.round(seconds)} s.`,
      advice: call?.running.fix,
      buttons: [["Stop", stop]],
    };
    this.#showCards();
  }

  /** @param {FromWorker} message @param {boolean} isOutdated */
  #hear(message, isOutdated) {
    /** @type {CardContents["buttons"]} */
    const buttons = [["Try again", () => this.#start()]];
    const status = byId("status", HTMLElement);
    if (message.kind === "done") {
      for (const frame of message.frames) this.stage.show(frame);
      this.#showReport(message.report, isOutdated || this.#isUnsent);
      setText(status, `frame ${message.report.frame}`);
    } else if (message.kind === "loading") {
      setText(status, `Loading ${message.what}…`);
    } else if (message.kind === "unreachable") {
      this.#interruption = {
        tone: "advice",
        message: `This page cannot reach ${message.what}, so the sketch is not running.`,
        advice: `Check the connection, and that the browser is up to date. It comes from ${this.published.pyodide}`,
        buttons,
      };
    } else if (message.kind === "crashed") {
      const advice = "The sketch may have used too much memory.";
      this.#interruption = { tone: "bad", message: "Python has stopped.", advice, buttons };
    }
    if (!this.python.isAlive) {
      setText(status, "");
      this.#controls.disabled = this.#transport.disabled = true;
    }
    this.#showCards();
  }

  /** @param {RunReport} report @param {boolean} isOutdated */
  #showReport({ code, problem, printed, notices, usesWheel }, isOutdated) {
    this.#interruption = null;
    this.#problem = problem;
    this.#transport.disabled = false;
    this.stage.usesWheel = usesWheel;
    if (printed) this.#showPrinted(printed);
    if (notices.length) this.#notice.say([...new Set(notices)].slice(-3).join("\n"));
    if (!code || isOutdated) return;
    this.#notes = code.notes;
    this.#controls.disabled = !code.sliders;
    if (code.sliders) this.sliders.show(code.sliders);
    if (!isSameCode(this.editor.texts, code.texts)) {
      this.editor.setTexts(code.texts);
      this.#store();
    }
  }

  /** @param {string[]} lines */
  #showPrinted(lines) {
    const box = byId("printed", HTMLElement);
    const isAtEnd = box.scrollHeight - box.scrollTop - box.clientHeight < 8;
    box.hidden = !lines.length;
    setText(box, lines.join("\n"));
    if (isAtEnd) box.scrollTop = box.scrollHeight;
  }

  /** A line that is still being typed is no mistake yet, so nothing is said about it. */
  #showCards() {
    const problem = this.#isTyping ? null : (this.#stoppedAt ?? this.#problem);
    const note = this.#isTyping ? undefined : this.#notes[0];
    const inCode = problem?.line && !problem.isBlowUp ? problem : null;
    const card = problem && this.#cardFor(problem, "bad");
    this.editor.mark(inCode);
    const noteCard = note ? this.#cardFor(note, "advice") : null;
    this.#codeCard.show(inCode ? card : noteCard);
    this.#stageCard.show(this.#interruption ?? card);
    // Where the code is beside the canvas, once is enough.
    this.#stageCard.box.classList.toggle("repeated", Boolean(inCode && !this.#interruption));
  }

  /** @param {Problem} problem @param {CardContents["tone"]} tone @returns {CardContents} */
  #cardFor(problem, tone) {
    const { action, cause, fix, line, place, isBlowUp } = problem;
    /** @type {CardContents["buttons"]} */
    const buttons = [];
    if (action) buttons.push([action.label, () => this.#ask(action.request)]);
    if (!line || isBlowUp) return { tone, message: cause, advice: fix, buttons };
    buttons.push([`Go to line ${line}`, () => this.editor.goTo(problem)]);
    return { tone, message: `${place}: ${cause}`, advice: fix, buttons };
  }

  /** @param {string} name @param {OffscreenCanvas} picture */
  #offerPicture(name, picture) {
    const isJpeg = /\.jpe?g$/i.test(name);
    const file = isJpeg ? name : name.replace(/\.\w+$/, ".png");
    const type = isJpeg ? "image/jpeg" : "image/png";
    const save = async () => download(file, await picture.convertToBlob({ type }));
    this.#notice.say(`The sketch has made ${file}.`, [["Download it", save]]);
  }

  // Editing.

  #onEdit() {
    this.#endTyping();
    this.#isTyping = this.#isUnsent = true;
    this.#timers = [
      setTimeout(() => this.#sendEdit(true), SEND_AFTER_MS),
      setTimeout(() => this.#settle(), SETTLE_AFTER_MS),
    ];
    this.#store();
    this.#showCards();
  }

  #settle() {
    this.#endTyping();
    this.#sendEdit(false);
  }

  #endTyping() {
    this.#timers.forEach(clearTimeout);
    this.#isTyping = this.#isUnsent = false;
  }

  /** @param {boolean} draft */
  #sendEdit(draft) {
    this.#isUnsent = false;
    this.#stoppedAt = this.#problem = null;
    this.python.send({ kind: "edit", texts: this.editor.texts, draft });
  }

  #putBack() {
    this.editor.setTexts(this.sketch.texts, { isOwnStep: true });
    this.#endTyping();
    this.#store();
    this.#start();
    const undo = () => {
      this.editor.undo();
      this.#notice.show(null);
    };
    this.#notice.say("The original code is back.", [["Undo", undo]]);
  }

  /** Save the sketch, and its helpers, without which it would not open. */
  #download() {
    const names = Object.keys(this.editor.texts);
    for (const name of names) {
      const file = name.slice(name.lastIndexOf("/") + 1);
      download(file, new Blob([this.editor.texts[name]], { type: "text/x-python" }));
    }
    const all = [...names, ...Object.keys(this.sketch.files)];
    if (all.length > 1)
      this.#notice.say(`To open it in springlab, keep together: ${all.join(", ")}`);
  }

  /** Keep the reader's edits in the browser, or say once that it will not. */
  #store() {
    const isEdited = this.#showWhetherEdited();
    if (storeEdits(this.sketch, isEdited ? this.editor.texts : null)) return;
    if (!this.#hasWarnedOfStorage) this.#notice.say(NO_STORAGE);
    this.#hasWarnedOfStorage = true;
  }

  #showWhetherEdited() {
    const isEdited = !isSameCode(this.editor.texts, this.sketch.texts);
    byId("original", HTMLButtonElement).disabled = !isEdited;
    return isEdited;
  }
}

const page = new Page(JSON.parse(byId("published", HTMLScriptElement).text));

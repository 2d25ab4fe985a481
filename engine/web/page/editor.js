// The code: a textarea with clear letters, over a coloured copy of its text.
"use strict";

const INDENT = "    ";
const UNDO_PAUSE_MS = 800; // changes that come closer together are undone as one
const TOKEN = new RegExp(
  [
    /(?<comment>#.*)/,
    /(?<string>"""[^]*?(?:"""|$)|'''[^]*?(?:'''|$)|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?)/,
    /(?<number>\d[\w.]*|\.\d\w*)/,
    /\.?[\p{L}_][\p{L}\p{N}_]*/u,
    / +|[^]/,
  ]
    .map((part) => part.source)
    .join("|"),
  "gu",
);

/** @typedef {{ file: string, texts: Texts, caret: number }} EditorState */
/** @typedef {[kind: string, text: string]} Piece Some of a line, in one colour. */

class Editor {
  /** @type {Texts} */
  texts = {};
  file = "";
  #area = byId("text", HTMLTextAreaElement);
  #lines = byId("lines", HTMLElement);
  #tabs = byId("files", HTMLElement);
  /** @type {string[]} For each line that is shown, its pieces, to tell whether it has changed. */
  #shown = [];
  /** @type {EditorState[]} The browser's own undo would be lost whenever a slider moves. */
  #past = [];
  /** @type {EditorState[]} */
  #future = [];
  #changedAt = -Infinity;
  #caretBeforeInput = 0;
  #tabLeaves = false;
  /** @type {Problem | null} */
  #problem = null;

  /** @param {Published} published @param {() => void} onEdit Called for the reader's own edits. */
  constructor({ keywords, calls }, onEdit) {
    this.keywords = new Set(keywords);
    this.calls = new Set(calls);
    this.onEdit = onEdit;
    const area = this.#area;
    area.addEventListener("beforeinput", (event) => this.#beforeInput(event));
    area.addEventListener("input", () => this.#onInput());
    area.addEventListener("keydown", (event) => this.#onKeyDown(event));
  }

  /** @param {Texts} texts @param {string} main */
  open(texts, main) {
    this.texts = texts;
    this.#past = [];
    this.#future = [];
    this.#problem = null;
    const names = [main, ...Object.keys(texts).filter((name) => name !== main)];
    this.#tabs.replaceChildren(...names.map((name) => button(name, () => this.show(name), "tab")));
    this.show(main);
  }

  /** @param {string} file */
  show(file) {
    this.file = file;
    for (const tab of this.#tabs.children) tab.ariaCurrent = String(tab.textContent === file);
    this.#area.ariaLabel = `The code of ${file}. To leave it, press Escape and then Tab.`;
    this.#refresh();
    byId("scroller", HTMLElement).scrollTop = 0;
  }

  /** Change the code in a way that can be undone. @param {Texts} texts */
  setTexts(texts, { isOwnStep = false } = {}) {
    if (isSameCode(texts, this.texts)) return;
    const now = performance.now();
    if (isOwnStep || now - this.#changedAt > UNDO_PAUSE_MS) {
      this.#past.push({ file: this.file, texts: this.texts, caret: this.#caretBeforeInput });
    }
    this.#changedAt = isOwnStep ? -Infinity : now;
    this.#future = [];
    this.texts = texts;
    this.#refresh();
  }

  undo() {
    this.#travel(this.#past, this.#future);
  }

  /** Colour the line of a problem. @param {Problem | null} problem */
  mark(problem) {
    this.#problem = problem;
    this.#lines.querySelector(".wrong")?.classList.remove("wrong");
    if (problem?.file === this.file) this.#lines.children[problem.line - 1]?.classList.add("wrong");
  }

  /** Put the caret at the end of a problem's line. @param {Problem} problem */
  goTo({ file, line }) {
    this.show(file);
    const caret = this.texts[file].split("\n", line).join("\n").length;
    this.#area.setSelectionRange(caret, caret);
    this.#area.focus({ preventScroll: true });
    this.#lines.children[line - 1]?.scrollIntoView({ block: "center" });
  }

  #refresh() {
    const text = this.texts[this.file];
    if (this.#area.value !== text) {
      const caret = this.#area.selectionStart;
      this.#area.value = text;
      this.#area.setSelectionRange(caret, caret);
    }
    this.#showLines(this.#colouredLines(text));
    this.mark(this.#problem);
  }

  /** Replace only the rows between the first change and the last. @param {Piece[][]} lines */
  #showLines(lines) {
    const old = this.#shown;
    const now = lines.map((pieces) => JSON.stringify(pieces));
    const shorter = Math.min(old.length, now.length);
    let above = 0;
    while (above < shorter && old[above] === now[above]) above++;
    let below = 0;
    while (above + below < shorter && old.at(-1 - below) === now.at(-1 - below)) below++;

    const rows = [...this.#lines.children];
    for (const row of rows.slice(above, old.length - below)) row.remove();
    const next = rows[old.length - below] ?? null;
    for (const pieces of lines.slice(above, now.length - below)) {
      const spans = pieces.map(([kind, piece]) => element("span", kind, piece));
      this.#lines.insertBefore(element("div", "", ...spans), next);
    }
    this.#shown = now;
  }

  /** Each line as pieces of one colour. @param {string} text */
  #colouredLines(text) {
    /** @type {Piece[][]} */
    const lines = [[]];
    for (const match of text.matchAll(TOKEN)) {
      const kind = this.#kindOf(match);
      match[0].split("\n").forEach((piece, index) => {
        if (index) lines.push([]);
        const line = lines[lines.length - 1];
        const last = line.at(-1);
        if (last?.[0] === kind) last[1] += piece;
        else if (piece) line.push([kind, piece]);
      });
    }
    return lines;
  }

  /** @param {RegExpMatchArray} match */
  #kindOf({ 0: word, groups = {} }) {
    if (this.keywords.has(word)) return "keyword";
    if (this.calls.has(word)) return "call";
    return Object.keys(groups).find((kind) => groups[kind]) ?? "";
  }

  /** @param {InputEvent} event */
  #beforeInput(event) {
    this.#caretBeforeInput = this.#area.selectionStart;
    const { value, selectionStart, selectionEnd } = this.#area;
    const lineSoFar = value.slice(this.#lineStart(selectionStart), selectionStart);
    const isInIndentation = selectionStart === selectionEnd && /^ +$/.test(lineSoFar);
    if (event.inputType === "insertLineBreak") {
      const deeper = /^[^#]*:\s*$/.test(lineSoFar) ? INDENT : "";
      this.#replace(selectionStart, selectionEnd, `\n${lineSoFar.match(/^\s*/)?.[0]}${deeper}`);
    } else if (event.inputType === "deleteContentBackward" && isInIndentation) {
      const spaces = lineSoFar.length % INDENT.length || INDENT.length;
      this.#replace(selectionStart - spaces, selectionStart, "");
    } else if (event.inputType === "historyUndo") {
      this.undo();
    } else if (event.inputType === "historyRedo") {
      this.#travel(this.#future, this.#past);
    } else {
      return;
    }
    event.preventDefault();
  }

  #onInput() {
    this.setTexts({ ...this.texts, [this.file]: this.#area.value });
    this.onEdit();
  }

  /** @param {KeyboardEvent} event */
  #onKeyDown(event) {
    const tabLeaves = this.#tabLeaves;
    if (event.key !== "Shift") this.#tabLeaves = event.key === "Escape";
    const hasCommandKey = (event.ctrlKey || event.metaKey) && !event.altKey;
    const command = hasCommandKey ? event.key.toLowerCase() : "";
    if (event.key === "Tab" && !tabLeaves) {
      this.#shiftLines(event.shiftKey);
    } else if (command === "y" || (command === "z" && event.shiftKey)) {
      this.#travel(this.#future, this.#past);
    } else if (command === "z") {
      this.undo();
    } else {
      return;
    }
    event.preventDefault();
  }

  /** Indent the selected lines by one more level, or one less. @param {boolean} outward */
  #shiftLines(outward) {
    const { value, selectionStart, selectionEnd } = this.#area;
    const start = this.#lineStart(selectionStart);
    const indentation = value.slice(start).search(/[^ ]|$/);
    const end = Math.max(selectionEnd, start + indentation);
    const old = value.slice(start, end);
    const shifted = outward
      ? old.replace(/^ {1,4}/gm, "")
      : INDENT + old.replace(/\n(?=.)/g, `\n${INDENT}`);
    this.#replace(start, end, shifted);
    if (selectionStart !== selectionEnd)
      this.#area.setSelectionRange(start, start + shifted.length);
  }

  /** @param {number} start @param {number} end @param {string} text */
  #replace(start, end, text) {
    this.#area.setRangeText(text, start, end, "end");
    this.#onInput();
    const row = this.#area.value.slice(0, this.#area.selectionEnd).split("\n").length - 1;
    this.#lines.children[row].scrollIntoView({ block: "nearest" });
  }

  /** @param {number} place */
  #lineStart(place) {
    if (place === 0) return 0;
    return this.#area.value.lastIndexOf("\n", place - 1) + 1;
  }

  /** Undo or redo. @param {EditorState[]} from @param {EditorState[]} to */
  #travel(from, to) {
    const state = from.pop();
    if (!state) return;
    to.push({ file: this.file, texts: this.texts, caret: this.#area.selectionStart });
    this.texts = state.texts;
    this.#changedAt = -Infinity;
    if (state.file === this.file) this.#refresh();
    else this.show(state.file);
    this.#area.setSelectionRange(state.caret, state.caret);
    this.onEdit();
  }
}

/** @param {Texts} one @param {Texts} other */
function isSameCode(one, other) {
  return Object.keys(one).every((name) => one[name] === other[name]);
}

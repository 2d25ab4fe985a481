// A slider for each constant. Python knows their ranges: here each runs from 0 to 1.
"use strict";

/** @type {Record<string, number | undefined>} */
const NUDGES = {
  ArrowRight: 1,
  ArrowUp: 1,
  ArrowLeft: -1,
  ArrowDown: -1,
  PageUp: 10,
  PageDown: -10,
};

class Sliders {
  #list = byId("sliders", HTMLElement);
  /** @type {Map<string, SliderControl>} */
  #controls = new Map();

  /** @param {(request: PythonRequest) => void} send */
  constructor(send) {
    this.send = send;
  }

  /** @param {SliderRow[]} rows */
  show(rows) {
    const names = rows.map((row) => row.name);
    if (names.join() !== [...this.#controls.keys()].join()) {
      this.#controls = new Map(names.map((name) => [name, new SliderControl(name, this.send)]));
      this.#list.replaceChildren(...[...this.#controls.values()].map((control) => control.row));
    }
    for (const row of rows) this.#controls.get(row.name)?.show(row);
  }
}

class SliderControl {
  #label = element("span", "name");
  #range = element("input", "");
  #field = element("input", "field");
  #remark = element("span", "remark");
  #undo = element("button", "quiet remark");
  #isDragging = false;
  #hasMoved = false;

  /** @param {string} name @param {(request: PythonRequest) => void} send */
  constructor(name, send) {
    this.send = send;
    const range = this.#range;
    const field = this.#field;
    this.row = element("div", "slider", this.#label, this.#remark, this.#undo, field, range);

    Object.assign(range, { type: "range", min: 0, max: 1, step: "any", name, ariaLabel: name });
    const slide = () => {
      this.#fillTrack();
      send({ kind: "slide", name, fraction: range.valueAsNumber, dragging: this.#isDragging });
    };
    range.addEventListener("pointerdown", () => (this.#isDragging = true));
    range.addEventListener("input", () => {
      this.#hasMoved = this.#isDragging;
      slide();
    });
    range.addEventListener("blur", () => (this.#isDragging = false));
    for (const ending of ["pointerup", "touchend", "touchcancel"]) {
      range.addEventListener(ending, () => {
        this.#isDragging = false;
        if (this.#hasMoved) slide(); // a number that reruns has been held back until now
        this.#hasMoved = false;
      });
    }
    range.addEventListener("keydown", (event) => {
      const steps = NUDGES[event.key];
      if (!steps) return;
      event.preventDefault();
      send({ kind: "nudge", name, steps });
    });

    Object.assign(field, { autocomplete: "off", spellcheck: false, ariaLabel: `Value of ${name}` });
    field.addEventListener("focus", () => field.select());
    field.addEventListener("change", () => send({ kind: "enter", name, typed: field.value }));
  }

  /** @param {SliderRow} row */
  show(row) {
    const { name, label, value, fraction, was, unused } = row;
    setText(this.#label, label);
    this.#field.value = value;
    this.#range.ariaValueText = value;
    if (!this.#isDragging) this.#range.valueAsNumber = fraction;
    this.#fillTrack();
    this.row.classList.toggle("unused", unused);
    setText(this.#remark, remarkOn(row));
    this.#remark.hidden = was !== null;
    this.#undo.hidden = was === null;
    if (was) {
      setText(this.#undo, `was ${was.label}`);
      this.#undo.onclick = () => {
        this.send({ kind: "set", values: { [name]: was.value } });
        this.#range.focus();
      };
    }
  }

  #fillTrack() {
    this.#range.style.setProperty("--fraction", this.#range.value);
  }
}

/** @param {SliderRow} row */
function remarkOn({ unused, reruns }) {
  if (unused) return "not used yet";
  return reruns ? "reruns" : "";
}

// The web worker. It starts Pyodide, and passes each turn's requests to runner/session.py.
"use strict";

const ENGINE_ZIP = "/springlab.zip";
const LONG_CALL_MS = 500; // between reports on a call that goes on
const SIGINT = 2;
const IMPORT_ENGINE = `
import functools, sys, types, zipimport

# Python compiles each module of a zip file twice running, as it finds it and as it loads it.
zipimport._compile_source = functools.lru_cache(1)(zipimport._compile_source)
# A snapshot can hold nothing of JavaScript's, so this module is empty until later.
sys.modules["browser"] = types.ModuleType("browser")
sys.path.insert(0, "${ENGINE_ZIP}")
import engine.web.runner.session
import engine.advice.silent  # every start needs it, for the notes on the code
`;

/** @type {Frame[]} Drawn in this turn. */
let framesDrawn = [];
/** @type {Map<string, Awaited<ReturnType<typeof decodePicture>>>} By path. */
const pictures = new Map();
/** @type {Promise<(requests: PythonRequest[]) => Promise<void>>} */
let started;

onmessage = async (/** @type {MessageEvent<ToWorker>} */ { data }) => {
  try {
    if (data.kind === "start") started = start(data.published, data.kept);
    const takeTurn = await started;
    if (data.kind === "turn") await takeTurn(data.requests);
  } catch (error) {
    console.error(error);
    tell({ kind: "crashed" }); // unheard after "unreachable", which ends the worker
  }
};

/** @param {FromWorker} message */
function tell(message) {
  postMessage(message);
}

/**
 * Start Python, and return the function that takes a turn.
 * @param {Published} published @param {Kept} kept
 */
async function start(published, kept) {
  tell({ kind: "loading", what: "Python" });
  const pyodide = await pythonWithEngine(published, kept.snapshot);
  const numpy = new NumpyArchive(pyodide, published.pyodide, kept.numpy);
  const convert = pyodide.pyimport("pyodide.ffi").to_js;
  Object.assign(pyodide.pyimport("browser"), { convert, ...browserModule(published, numpy) });
  const runner = pyodide.pyimport("engine.web.runner.session").Runner();
  const alarm = new Alarm();
  pyodide.setInterruptBuffer(/** @type {Int32Array} */ (/** @type {unknown} */ (alarm)));
  tell({ kind: "loaded" });

  return async (/** @type {PythonRequest[]} */ requests) => {
    for (const request of requests) {
      if (request.kind === "open") await writeFiles(pyodide, request.sketch);
    }
    alarm.set();
    const report = JSON.parse(runner.turn(JSON.stringify(requests)));
    alarm.clear();
    tell({ kind: "done", frames: framesDrawn, report });
    framesDrawn = [];
    numpy.keepIfNew();
  };
}

/**
 * Python with the engine imported. With no snapshot of that, it has the page keep one.
 * Snapshots are not yet a public part of Pyodide, which is one reason to name its version.
 * @param {Published} published @param {Blob | undefined} snapshot
 */
async function pythonWithEngine(published, snapshot) {
  const options = snapshot ? { _loadSnapshot: snapshot.arrayBuffer() } : { _makeSnapshot: true };
  const pyodide = await fetchPython(published.pyodide, options);
  pyodide.FS.writeFile(ENGINE_ZIP, fromBase64(published.engine));
  if (!snapshot) {
    pyodide.runPython(IMPORT_ENGINE);
    tellToKeep("snapshot", pyodide.makeMemorySnapshot());
  }
  return pyodide;
}

/** @param {KeptName} name @param {Uint8Array} bytes */
function tellToKeep(name, bytes) {
  tell({ kind: "keep", name, contents: new Blob([/** @type {BlobPart} */ (bytes)]) });
}

/** @param {string} address Of its folder. @param {import("pyodide").PyodideConfig} options */
async function fetchPython(address, options) {
  try {
    /** @type {typeof import("pyodide")} */
    const { loadPyodide } = await import(`${address}pyodide.mjs`);
    return await Promise.race([wasmFailure(), loadPyodide({ indexURL: address, ...options })]);
  } catch (error) {
    tell({ kind: "unreachable", what: "Python" });
    throw error;
  }
}

/** If Pyodide's .wasm file does not load, Pyodide only logs that and waits. @returns {Promise<never>} */
function wasmFailure() {
  const instantiate = WebAssembly.instantiateStreaming;
  return new Promise((_, reject) => {
    WebAssembly.instantiateStreaming = (response, imports) => {
      const result = instantiate(response, imports);
      result.catch(reject);
      return result;
    };
  });
}

/** numpy as a zip file: the compiled copy that the browser has kept, or else its wheel. */
class NumpyArchive {
  #isNew = false;

  /**
   * @param {import("pyodide").PyodideAPI} pyodide
   * @param {string} address Of Pyodide's folder. @param {Blob | undefined} kept
   */
  constructor(pyodide, address, kept) {
    this.pyodide = pyodide;
    this.wheel = address + pyodide.lockfile.packages.numpy.file_name;
    this.kept = kept;
  }

  /** It blocks, as Python is in the middle of an import. */
  read() {
    tell({ kind: "loading", what: "numpy" });
    try {
      const bytes = this.kept ? new FileReaderSync().readAsArrayBuffer(this.kept) : this.#fetch();
      tell({ kind: "loaded" });
      return new Uint8Array(bytes);
    } catch (error) {
      tell({ kind: "unreachable", what: "numpy" });
      throw error;
    }
  }

  /** If the wheel has just been imported, have the page keep a compiled copy. */
  keepIfNew() {
    if (!this.#isNew) return;
    this.#isNew = false;
    const copy = this.pyodide.pyimport("engine.web.runner.numpy_fetcher").compiled_copy();
    tellToKeep("numpy", copy.toJs());
    copy.destroy();
  }

  /** @returns {ArrayBuffer} */
  #fetch() {
    const request = new XMLHttpRequest();
    request.open("GET", this.wheel, false);
    request.responseType = "arraybuffer";
    request.send();
    if (request.status !== 200) throw new Error(`${this.wheel} gave ${request.status}`);
    this.#isNew = true;
    return request.response;
  }
}

/** @param {import("pyodide").PyodideAPI} pyodide @param {PublishedSketch} sketch */
async function writeFiles(pyodide, sketch) {
  /** @param {string} name @param {string | Uint8Array} contents */
  function write(name, contents) {
    const path = `${sketch.folder}/${name}`;
    pyodide.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    pyodide.FS.writeFile(path, contents);
  }
  for (const [name, text] of Object.entries(sketch.texts)) write(name, text);
  for (const [name, file] of Object.entries(sketch.files)) {
    const bytes = fromBase64(file.data);
    write(name, bytes);
    // Now, because the browser cannot decode a picture while Python waits for it.
    if (file.isPicture) pictures.set(`${sketch.folder}/${name}`, await decodePicture(bytes));
  }
}

/** What Python imports as `browser`. @param {Published} published @param {NumpyArchive} numpy */
function browserModule({ colors, fonts }, numpy) {
  const measurer = new Painter(blankCanvas(1, 1), fonts);
  return {
    multiplied,
    divided,
    picture,
    resized,
    composited,
    numpyArchive: () => numpy.read(),
    importing: () => tell({ kind: "loaded" }),
    namedColors: () => JSON.stringify(colors),
    hasFont: (/** @type {string} */ name) => Object.hasOwn(fonts, name),
    /** @param {string} font @param {string} character */
    glyph: (font, character) => JSON.stringify(measurer.glyph(font, character)),
    decoded: (/** @type {string} */ path) => pictures.get(path),
    busy: (/** @type {string} */ call) => tell({ kind: "busy", call: JSON.parse(call) }),

    /** @type {(w: number, h: number, ops: Op[], clears: boolean, smooth: boolean) => Frame} */
    frame: (width, height, ops, clears, smooth) => ({ width, height, ops, clears, smooth }),

    /** @param {Frame} frame */
    show(frame) {
      framesDrawn = withFrame(framesDrawn, frame);
    },

    /** Paint a frame over the bytes of a Bitmap. @param {Frame} frame @param {Bytes} bytes */
    rendered(frame, bytes) {
      const context = canvasOf(divided(bytes), frame.width, frame.height);
      new Painter(context, fonts).paint(frame);
      return multiplied(bytesOf(context));
    },
  };
}

/**
 * Gives Python a signal now and then during a long turn, so that it can say where it is.
 * Python polls item 0 of a buffer for one. A page opened from disk may share no memory with its
 * worker, so this stands in for that buffer, and goes by the clock.
 */
class Alarm {
  #due = Infinity;

  set() {
    this.#due = Date.now() + LONG_CALL_MS;
  }

  clear() {
    this.#due = Infinity;
  }

  get 0() {
    if (Date.now() < this.#due) return 0;
    this.set();
    return SIGINT;
  }

  set 0(_signal) {}
}

/** @param {string} text */
function fromBase64(text) {
  const characters = atob(text);
  const bytes = new Uint8Array(characters.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = characters.charCodeAt(at);
  return bytes;
}

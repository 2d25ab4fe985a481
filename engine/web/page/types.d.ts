// What passes between the page, its worker and Python.

// Frames. engine/api/recording/frame.py explains each op, and runner/painter.py those that differ.

type Argb = number;
type Matrix = [number, number, number, number, number, number];
type Box = [left: number, top: number, right: number, bottom: number];
type Stroke = [color: Argb, weight: number, cap: number, join: number];
type Op =
  | ["background", Argb]
  | ["clear", Argb]
  | ["cover", ImageBitmap]
  | ["save", name: string]
  | ["point", Matrix, Stroke, x: number, y: number]
  | ["line", Matrix, Stroke, x1: number, y1: number, x2: number, y2: number]
  | ["rect", Matrix, fill: Argb, Stroke | undefined, Box]
  | ["ellipse", Matrix, fill: Argb, Stroke | undefined, x: number, y: number, number, number]
  | [
      "path",
      Matrix,
      fill: Argb,
      Stroke | undefined,
      verbs: Uint8Array,
      coordinates: ArrayLike<number>,
    ]
  | ["text", Matrix, Argb, font: string, size: number, line: string, x: number, y: number]
  | ["image", Matrix, ImageBitmap, alpha: number, Box]
  | ["strands", Matrix, Stroke, coordinates: Float32Array | Float64Array, pointsInEach: number]
  | ["circles", Matrix, fill: Argb, Stroke | undefined, rows: Float64Array];
type OpOf<Kind> = Extract<Op, [Kind, ...unknown[]]>;

interface Sized {
  width: number;
  height: number;
}

interface Frame extends Sized {
  ops: Op[];
  /** It covers the whole canvas, so earlier frames do not matter. */
  clears: boolean;
  smooth: boolean;
}

/** A character at size 1. Each verb is a digit. */
type Glyph = [advance: number, verbs: string, coordinates: number[]];
type Font = Record<string, Glyph | undefined>;
type Fonts = Record<string, Font | undefined>;

// What was published: see document.py and packed_sketch.py.

/** The code, by the name of each file. */
type Texts = Record<string, string>;

interface Published {
  /** The address of its folder. */
  pyodide: string;
  sketches: PublishedSketch[];
  keywords: string[];
  calls: string[];
  colors: Record<string, number>;
  fonts: Fonts;
  /** Its script. */
  worker: string;
  /** A zip file, in base 64. */
  engine: string;
  /** A hash of that. */
  engineId: string;
}

/** It has more fields, which only Python reads. */
interface PublishedSketch {
  id: string;
  title: string;
  text: string;
  folder: string;
  main: string;
  texts: Texts;
  files: Record<string, { data: string; isPicture: boolean }>;
  size: [number, number];
  poster: string;
  sliders: SliderRow[];
  presets: { label: string; values: Record<string, number> }[];
}

// Requests and reports: see runner/session.py.

type SketchInput =
  | { kind: "move"; x: number; y: number }
  | { kind: "button"; x: number; y: number; button: number; down: boolean }
  | { kind: "wheel"; count: number }
  | { kind: "key"; name: string; place: string; down: boolean };

type PythonRequest =
  | SketchInput
  /** The sketch starts at the first edit or rerun. */
  | { kind: "open"; sketch: PublishedSketch; texts: Texts }
  /** In a draft, a line is still being typed. */
  | { kind: "edit"; texts: Texts; draft: boolean }
  | { kind: "rerun" | "step" | "repair" }
  /** A step, but only for a run that has yet to draw. */
  | { kind: "begin" }
  | { kind: "set"; values: Record<string, number> }
  | { kind: "enter"; name: string; typed: string }
  | { kind: "slide"; name: string; fraction: number; dragging: boolean }
  | { kind: "nudge"; name: string; steps: number };

interface SliderRow {
  name: string;
  /** With its unit. */
  label: string;
  value: string;
  fraction: number;
  /** As published, if it has changed since. */
  was: { label: string; value: number } | null;
  reruns: boolean;
  unused: boolean;
}

interface Problem {
  cause: string;
  fix: string;
  file: string;
  line: number;
  place: string;
  action: { label: string; request: PythonRequest } | null;
  isBlowUp: boolean;
}

interface RunReport {
  frame: number;
  rate: number;
  canStep: boolean;
  usesWheel: boolean;
  problem: Problem | null;
  notices: string[];
  /** Only if it has changed. */
  printed?: string[];
  /** Only after a request that could change it. There are no sliders while it does not parse. */
  code?: { texts: Texts; sliders: SliderRow[] | null; notes: Problem[] };
}

/** What to show while a call goes on, and what to show if it is stopped. */
interface LongCall {
  running: Problem;
  stopped: Problem;
}

/** What the browser keeps from one visit to the next: see kept.js. */
interface Kept {
  snapshot?: Blob;
  numpy?: Blob;
}
type KeptName = keyof Kept;

type ToWorker =
  { kind: "start"; published: Published; kept: Kept } | { kind: "turn"; requests: PythonRequest[] };

type FromWorker =
  /** It is fetching Python or numpy. */
  | { kind: "loading"; what: string }
  /** It has finished that. Also sent during a long import, which is slow but not stuck. */
  | { kind: "loaded" }
  | { kind: "unreachable"; what: string }
  | { kind: "keep"; name: KeptName; contents: Blob }
  | { kind: "busy"; call: LongCall }
  | { kind: "done"; frames: Frame[]; report: RunReport }
  | { kind: "crashed" };

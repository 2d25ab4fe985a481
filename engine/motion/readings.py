"""What the instruments are asked for, and what they give: plain data, fit to cross processes."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from engine.api.recording.frame import IDENTITY, Matrix, Point, Region
from engine.motion.clock import RunClock

NamedVector = str | list[str | float]  # a variable that holds points, or [x, y]
Paths = tuple[str, ...]  # of variables or their parts, such as `balls[0].y`
Measurements = dict[str, float]  # "period" and "amplitude", or "rest", or nothing
CurvePoints = list[Point]  # across and down a plot
Columns = dict[str, list[float]]  # a variable's value in each frame, by its path
ForceVectors = dict[str, Point]  # by label
FitKind = Literal["none", "line", "power"]
X = 0  # the two axes, as indices into a point
Y = 1

PLOT_VIEWS = frozenset({"plot", "phase"})  # these two share the strip under the canvas
VIEWS = {  # the title and the description of each
    "plot": ("Plot", "Variables, against the frame or the time"),
    "phase": ("Phase", "Position against velocity, in place of the plot"),
    "exact": ("Exact", "Plot the motion with no time step at all, to compare"),
    "energy": ("Energy", "Where the energy has gone"),
    "forces": ("Forces", "An arrow for each force"),
    "velocity": ("Velocity", "An arrow for the velocity"),
    "rest": ("Rest", "The line where the mass would rest"),
    "trail": ("Trail", "Where the mass has been"),
    "ruler": ("Ruler", "Heights, and where the mouse is"),
    "grid": ("Grid", "Squared paper, in the sketch's units"),
    "fit": ("Zoom to fit", "Zoom out to keep every mass in view"),
}
OTHER = "other"  # the force that the code's own terms leave unexplained, such as a floor's
MOTION = "motion"  # the label of kinetic energy, among the gains of energy


@dataclass(frozen=True)
class NamedMotion:
    """The variables that a lesson says its bodies are."""

    position: NamedVector
    velocity: NamedVector
    anchor: NamedVector | None = None
    forces: Mapping[str, NamedVector] = field(default_factory=dict)


@dataclass(frozen=True)
class TargetLine:
    """The value that a challenge wants a variable to reach."""

    variable: str
    value: float
    within: float = 0
    frame: int | None = None


@dataclass(frozen=True)
class Experiment:
    """Runs with evenly spaced values of one number, and what to measure in each."""

    constant: str
    start: float
    stop: float
    steps: int = 11
    measures: tuple[tuple[str, str], ...] = ()  # each a measure and a variable
    frames: int = 600
    in_time: bool = False  # `period` and `settle` are given in time, not in frames
    fit: FitKind = "none"  # the curve to fit to the results


@dataclass(frozen=True)
class Wanted:
    """What the instruments are asked to show."""

    views: frozenset[str] = frozenset()
    plotted: Paths = ()
    located: Paths = ()  # more variables whose place on the canvas is wanted
    pin: int = 0  # each new number pins the run as it then is; 0 compares with the last run
    in_time: bool | None = None  # plot against the time; with None, only if it has a unit


class OwnHeight(NamedTuple):
    """A body is drawn at `origin + scale * y`, where y is the sketch's own variable."""

    origin: float = 0
    scale: float = 1


AS_ON_THE_CANVAS = OwnHeight()


class Body(NamedTuple):
    """A moving mass, in one frame."""

    position: Point
    radius: float
    velocity: Point | None
    forces: ForceVectors  # they add up to mass × acceleration
    mass: float | None = None  # None where the code's forces were not found
    time_step: float = 1
    scale: float | None = None  # pixels to the sketch's unit of length, if that is known
    own_height: OwnHeight = AS_ON_THE_CANVAS
    mass_name: str = ""  # empty if the code has no mass, and the forces are for a mass of 1


Bodies = dict[int, Body]  # by the number of each one's circle


class Place(NamedTuple):
    """Which coordinate of which body a variable is."""

    body: int  # an index
    axis: int
    shift: float = 0  # from the variable to the canvas, as after translate()
    lag: int = 0  # 1 if the body is drawn before it is moved


@dataclass(frozen=True)
class Curve:
    """One variable's points: against the frame or the time, or else against its velocity."""

    name: str  # as it was asked for
    label: str  # the number within it that is plotted
    run: CurvePoints
    compared: CurvePoints  # the pinned run, or else the last
    ahead: CurvePoints
    exact: CurvePoints
    downward: bool  # it is a height on the canvas
    measured: Measurements = field(default_factory=dict)  # a period is in frames
    against: str = ""  # in a phase plot, the velocity's path, if the code keeps it


@dataclass(frozen=True)
class Energy:
    """What has been gained since the last drag or tweak: as motion, and against each force."""

    gains: Mapping[str, float]
    scale: float  # the largest gain lately
    error: float | None  # made or lost by stepping, as a share of the swing's energy
    unit: str = ""


@dataclass(frozen=True)
class Readings:
    """All that the instruments show of one frame."""

    plottable: Paths = ()  # the path of every number, the likeliest first
    values: Mapping[str, float] = field(default_factory=dict)  # of plain variables, now
    gone: bool = False  # every body has left the canvas, and is not coming back
    region: Region | None = None  # what is in view, when that is more than the canvas
    matrix: Matrix = IDENTITY  # from the places below to the canvas
    bodies: tuple[Body, ...] = ()
    force_scale: float = 0  # the size whose arrow has the full length
    speed_scale: float = 0
    trail: tuple[Point, ...] = ()
    ahead: tuple[Point, ...] = ()  # the trail that is still to come
    rest: float | None = None  # the height at which the last body would rest
    own_rest: float = 0  # the same, as the sketch's own variable has it
    places: Mapping[str, Place] = field(default_factory=dict)
    units: Mapping[str, str] = field(default_factory=dict)  # by name, from the comments
    clock: RunClock | None = None  # None if the sketch has no time step
    in_time: bool = False  # the curves are against the time, and not the frame
    frame_time: float | None = None  # of this frame
    span: tuple[int, int] = (0, 1)  # the frames that the curves are drawn across
    curves: tuple[Curve, ...] = ()
    phase: Curve | None = None
    changes: tuple[tuple[int, str], ...] = ()  # the frame of each edit or tweak
    energy: Energy | None = None
    why_no_energy: str = ""
    why_no_exact: str = ""  # or why it ends; empty while it is on its way


# The readings that are slow to work out, and need not be renewed with every picture.
STRIP_FIELDS = (
    "plottable",
    "values",
    "gone",
    "rest",
    "own_rest",
    "in_time",
    "span",
    "curves",
    "phase",
    "changes",
    "energy",
    "why_no_energy",
    "why_no_exact",
)

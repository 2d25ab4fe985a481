"""ThorVG, the rasteriser, called through its C interface.

thorvg-python supplies the library. Its own wrappers declare their argument types anew in every
call, which costs more than painting a small shape does.
"""

import ctypes
import functools
import importlib.util
import struct
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from engine.api.recording.frame import (
    Coordinates,
)

MITER_LIMIT = 10  # Processing's

SAFE_DISTANCE = 20_000  # pixels from the corner, within which ThorVG is exact and quick
MITER_REACH = MITER_LIMIT / 2  # stroke weights by which a mitre can stick out
FINE_WIDTH = 1.5  # pixels; a finer straight stroke is moved to the middles of pixels, to be crisp

# ThorVG takes a transform as a 3 × 3 matrix, row by row: a, c, e, b, d, f, 0, 0, 1.
pack_transform = struct.Struct("9f").pack
unpack_transform = struct.Struct("9f").unpack
NO_TRANSFORM = pack_transform(1, 0, 0, 0, 1, 0, 0, 0, 1)
POINT_BYTES = 8
PackedPath = tuple[bytes, bytes]  # verbs, and packed points
c_float = ctypes.c_float.from_param


def pack_points(coordinates: Sequence[float]) -> bytes:
    """Coordinates as ThorVG takes them, in 32-bit floats."""
    return _floats_struct(len(coordinates)).pack(*coordinates)


@functools.lru_cache(maxsize=256)
def _floats_struct(count: int) -> struct.Struct:
    return struct.Struct(f"{count}f")


def unpack_floats(packed: bytes) -> Coordinates:
    """The numbers in packed points."""
    return struct.unpack(f"{len(packed) // 4}f", packed)


def _library_file() -> str:
    spec = importlib.util.find_spec("thorvg_python")  # importing it would slow the launch
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError("springlab needs thorvg-python, which it paints with.")
    return str(next(Path(spec.origin).parent.glob("*thorvg*.*")))


# A call through a PyDLL keeps Python's lock, which is quicker; one through a CDLL frees it.
locked = ctypes.PyDLL(_library_file())
unlocked = ctypes.CDLL(_library_file())
# With no threads of its own, since each would need its cells reserved.
locked.tvg_engine_init(0)


def _procedure(name: str) -> Any:
    """One of ThorVG's functions, set to ignore its result, which makes each call quicker."""
    function = getattr(locked, name)
    function.restype = None
    return function


# These are called for most shapes.
reset = _procedure("tvg_shape_reset")
append_path = _procedure("tvg_shape_append_path")
set_transform = _procedure("tvg_paint_set_transform")
set_fill_color = _procedure("tvg_shape_set_fill_color")
set_stroke_color = _procedure("tvg_shape_set_stroke_color")
set_stroke_width = _procedure("tvg_shape_set_stroke_width")
set_opacity = _procedure("tvg_paint_set_opacity")


def new(name: str, *arguments: int) -> Any:
    """Call one of ThorVG's functions that makes an object, and return its handle."""
    make = getattr(locked, name)
    make.restype = ctypes.c_void_p
    address = make(*arguments)
    if not address:
        raise MemoryError
    return ctypes.c_void_p.from_param(address)

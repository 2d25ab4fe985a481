"""What a sketch can call. An Api records its calls as Frames, and a Painter makes the pixels.

vocabulary.py lists every name; calls/ checks and records; paint/ draws.
"""

from engine.api.api import Api
from engine.api.colors import Color
from engine.api.events import InputEvent, Key, MouseButton, MouseMove, MouseWheel
from engine.api.frame import Frame
from engine.api.missing import MISSING
from engine.api.reference import REFERENCE, Entry
from engine.api.vector import PVector
from engine.api.vocabulary import HANDLERS
from engine.paint.painter import Painter

__all__ = [
    "HANDLERS",
    "MISSING",
    "REFERENCE",
    "Api",
    "Color",
    "Entry",
    "Frame",
    "InputEvent",
    "Key",
    "MouseButton",
    "MouseMove",
    "MouseWheel",
    "PVector",
    "Painter",
]

"""PVector: a point or an arrow, in two or three dimensions."""

from __future__ import annotations

import functools
import math
import random
import sys
from collections.abc import Callable, Iterator
from typing import Any, SupportsIndex

from engine.api.basics.checks import Arguments, describe, to_float, wrong_count
from engine.api.basics.declare import forms
from engine.errors import BadType

VectorMethod = Callable[..., "PVector"]

# A vector with no parts yet. Filling one in takes half as long as PVector(x, y, z), and hair
# makes tens of thousands in a frame.
_blank = object.__new__


@functools.cache
def _on_a_copy(name: str) -> VectorMethod:
    """The method of this name, as `PVector.add(a, b)` calls it: on a copy of `a`."""
    method: VectorMethod = vars(PVector)[name]

    @functools.wraps(method)
    def call(vector: PVector, operand: Any, *more: Any) -> PVector:
        copy = _vector(name, vector).copy()
        if not more:
            return method(copy, operand)
        if len(more) == 1 and isinstance(more[0], PVector):  # PVector.add(a, b, target)
            return more[0].set(method(copy, operand))
        return method(copy, operand, *more)

    return call


class CopyingCalls(type):
    """Makes `PVector.add(a, b)` a new vector, while `a.add(b)` stays a plain, quick method.

    A property of a class's own type is found before the class's method of the same name.
    """

    add = property(lambda _: _on_a_copy("add"))
    sub = property(lambda _: _on_a_copy("sub"))
    mult = property(lambda _: _on_a_copy("mult"))
    div = property(lambda _: _on_a_copy("div"))
    lerp = property(lambda _: _on_a_copy("lerp"))


class PVector(metaclass=CopyingCalls):
    """A vector with x, y and z. Use + - * / on it, or its methods, which change it in place.

    As in Processing's Python mode, < and > compare the lengths of two vectors.
    """

    __slots__ = ("__dict__", "__weakref__", "x", "y", "z")  # a sketch may add attributes of its own

    x: float
    y: float
    z: float
    __array_priority__ = 1.0  # or a numpy number times a vector would give an array

    def __init__(self, x: float = 0.0, y: float = 0.0, z: float = 0.0) -> None:
        try:
            self.x = x + 0.0  # quicker than float(), and it refuses text
            self.y = y + 0.0
            self.z = z + 0.0
        except TypeError:
            self.x, self.y, self.z = (to_float("PVector", part) for part in (x, y, z))

    @forms("x, y", "x, y, z", "other")
    def set(self, *values: Any) -> PVector:
        """Give it new parts. With two numbers, z becomes 0."""
        other = _from_values("set", values)
        self.x = other.x
        self.y = other.y
        self.z = other.z
        return self

    def copy(self) -> PVector:
        """A new vector with the same parts."""
        result = _blank(PVector)
        result.x = self.x
        result.y = self.y
        result.z = self.z
        return result

    def get(self) -> PVector:
        """The older name for copy()."""
        return self.copy()

    def array(self) -> list[float]:
        """The list [x, y, z]."""
        return [self.x, self.y, self.z]

    @forms("other", "x, y", "x, y, z")
    def add(self, other: Any, *more: float) -> PVector:
        """Add another vector to it. PVector.add(a, b) makes a new vector instead."""
        if more or type(other) is not PVector:
            other = _from_values("add", (other, *more))
        self.x += other.x
        self.y += other.y
        self.z += other.z
        return self

    @forms("other", "x, y", "x, y, z")
    def sub(self, other: Any, *more: float) -> PVector:
        """Take another vector from it. PVector.sub(a, b) makes a new vector instead."""
        if more or type(other) is not PVector:
            other = _from_values("sub", (other, *more))
        self.x -= other.x
        self.y -= other.y
        self.z -= other.z
        return self

    def mult(self, factor: float) -> PVector:
        """Multiply it by a number. PVector.mult(a, n) makes a new vector instead."""
        if type(factor) is not float:
            factor = _scalar("mult", factor)
        self.x *= factor
        self.y *= factor
        self.z *= factor
        return self

    def div(self, divisor: float) -> PVector:
        """Divide it by a number. PVector.div(a, n) makes a new vector instead."""
        if type(divisor) is not float:
            divisor = _scalar("div", divisor)
        self.x /= divisor
        self.y /= divisor
        self.z /= divisor
        return self

    @forms("other, amount", "x, y, z, amount")
    def lerp(self, *values: Any) -> PVector:
        """Move it part of the way to another. PVector.lerp(a, b, amount) makes a new vector."""
        if len(values) not in (2, 4):
            raise wrong_count("lerp", "2 or 4", values)
        other = _from_values("lerp", values[:-1])
        return self.add((other - self) * _scalar("lerp", values[-1]))

    def mag(self) -> float:
        """Its length."""
        return math.hypot(self.x, self.y, self.z)

    def magSq(self) -> float:
        """Its length times itself."""
        return self.x * self.x + self.y * self.y + self.z * self.z

    def dist(self, other: PVector) -> float:
        """The distance to another point."""
        other = _vector("dist", other)
        return math.hypot(self.x - other.x, self.y - other.y, self.z - other.z)

    @forms("other", "x, y, z")
    def dot(self, *values: Any) -> float:
        """The dot product: how much two vectors point the same way, times both lengths."""
        other = _from_values("dot", values)
        return self.x * other.x + self.y * other.y + self.z * other.z

    @forms("other")
    def cross(self, other: PVector, target: PVector | None = None) -> PVector:
        """The cross product: a new vector at right angles to both."""
        x, y, z = _vector("cross", other)
        result = PVector(self.y * z - self.z * y, self.z * x - self.x * z, self.x * y - self.y * x)
        return _into(target, result)

    def angleBetween(self, other: PVector) -> float:
        """The angle between two vectors, from 0 to PI."""
        other = _vector("angleBetween", other)
        # Adding 0.0 turns the -0.0 of a zero vector into 0.0, which gives 0 and not PI.
        return math.atan2(self.cross(other).mag(), self.dot(other) + 0.0)

    def heading(self) -> float:
        """The angle that it points at, clockwise from the x axis."""
        return math.atan2(self.y, self.x)

    def heading2D(self) -> float:
        """The older name for heading()."""
        return self.heading()

    def setHeading(self, angle: float) -> PVector:
        """Point it at an angle, keeping its length."""
        return self.set(math.hypot(self.x, self.y), 0, self.z).rotate(angle)

    def rotate(self, angle: float) -> PVector:
        """Turn it clockwise by an angle in radians."""
        angle = _scalar("rotate", angle)
        cos = math.cos(angle)
        sin = math.sin(angle)
        x = self.x
        self.x = x * cos - self.y * sin
        self.y = x * sin + self.y * cos
        return self

    @forms("")
    def normalize(self, target: PVector | None = None) -> PVector:
        """Make its length 1, keeping its direction. A zero vector stays zero."""
        vector = self if target is None else target.set(self)
        return vector.div(vector.mag() or 1.0)

    def setMag(self, length: float) -> PVector:
        """Give it a new length, keeping its direction."""
        length = _scalar("setMag", length)
        return self.normalize().mult(length)

    def limit(self, length: float) -> PVector:
        """Shorten it if it is longer than this."""
        return self.setMag(length) if self.mag() > _scalar("limit", length) else self

    @staticmethod
    @forms("angle")
    def fromAngle(angle: float, target: PVector | None = None) -> PVector:
        """A new vector of length 1 that points at an angle."""
        return _into(target, PVector(1, 0).rotate(_scalar("fromAngle", angle)))

    @staticmethod
    @forms("")
    def random2D(target: PVector | None = None) -> PVector:
        """A new vector of length 1 that points anywhere in the plane."""
        return PVector.fromAngle(_callers_random()() * math.tau, target)

    @staticmethod
    @forms("")
    def random3D(target: PVector | None = None) -> PVector:
        """A new vector of length 1 that points anywhere in space."""
        sketch_random = _callers_random()
        angle = sketch_random() * math.tau
        z = sketch_random() * 2 - 1
        return _into(target, PVector(math.sqrt(1 - z * z), 0, z).rotate(angle))

    def __add__(self, other: PVector) -> PVector:
        if not isinstance(other, PVector):
            return NotImplemented
        result = _blank(PVector)
        result.x = self.x + other.x
        result.y = self.y + other.y
        result.z = self.z + other.z
        return result

    def __sub__(self, other: PVector) -> PVector:
        if not isinstance(other, PVector):
            return NotImplemented
        result = _blank(PVector)
        result.x = self.x - other.x
        result.y = self.y - other.y
        result.z = self.z - other.z
        return result

    def __mul__(self, factor: float) -> PVector:
        if type(factor) is not float:
            factor = _scalar("mult", factor)
        result = _blank(PVector)
        result.x = self.x * factor
        result.y = self.y * factor
        result.z = self.z * factor
        return result

    __rmul__ = __mul__

    def __truediv__(self, divisor: float) -> PVector:
        if type(divisor) is not float:
            divisor = _scalar("div", divisor)
        result = _blank(PVector)
        result.x = self.x / divisor
        result.y = self.y / divisor
        result.z = self.z / divisor
        return result

    __iadd__ = add
    __isub__ = sub
    __imul__ = mult
    __itruediv__ = div

    def __neg__(self) -> PVector:
        return PVector(-self.x, -self.y, -self.z)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, PVector) and self.array() == other.array()

    def __iter__(self) -> Iterator[float]:
        return iter((self.x, self.y, self.z))

    def __getitem__(self, index: int) -> float:
        return (self.x, self.y, self.z)[index]

    def __setitem__(self, index: int, value: float) -> None:
        setattr(self, ("x", "y", "z")[index], to_float("PVector", value))

    def __lt__(self, other: PVector) -> bool:
        return self.magSq() < other.magSq() if isinstance(other, PVector) else NotImplemented

    def __le__(self, other: PVector) -> bool:
        return self.magSq() <= other.magSq() if isinstance(other, PVector) else NotImplemented

    def __reduce_ex__(self, protocol: SupportsIndex) -> Any:
        """How a snapshot keeps it. Python's own way with slots is several times slower."""
        if type(self) is not PVector:
            return super().__reduce_ex__(protocol)
        return _with_parts, (self.x, self.y, self.z), self.__dict__ or None

    def __repr__(self) -> str:
        parts = self.array() if self.z else self.array()[:2]
        return f"PVector({', '.join(map(str, parts))})"


def _with_parts(x: float, y: float, z: float) -> PVector:
    """A vector with exactly these parts, even if one is a whole number."""
    vector = _blank(PVector)
    vector.x = x
    vector.y = y
    vector.z = z
    return vector


def _vector(call: str, value: object) -> PVector:
    """`value`, which must be a PVector."""
    if not isinstance(value, PVector):
        raise BadType(f"{call}() needs a PVector, but got {describe(value)}.", value)
    return value


def _scalar(call: str, value: Any) -> float:
    """`value`, which must be a number."""
    if type(value) is float or type(value) is int:
        return value
    if isinstance(value, PVector):
        raise BadType(f"{call}() needs a number, not a vector. For two vectors, try dot().")
    return to_float(call, value)


def _from_values(call: str, values: Arguments) -> PVector:
    """A vector given as itself, as a sequence, or as two or three numbers."""
    if len(values) == 1:
        value = values[0]
        if not hasattr(value, "__len__") or isinstance(value, str):
            return _vector(call, value)
        values = tuple(value)
    if len(values) not in (2, 3):
        raise BadType(f"{call}() needs a PVector, or 2 or 3 numbers.")
    return PVector(*[_scalar(call, value) for value in values])


def _into(target: PVector | None, result: PVector) -> PVector:
    """The result, copied into `target` if the sketch gave one, as Processing allows."""
    return result if target is None else target.set(result)


def _callers_random() -> Any:
    """The random() of the sketch that is calling, since all sketches share this one class."""
    sketch_names = sys._getframe(2).f_builtins  # two calls up, past random2D() or random3D()
    return sketch_names.get("random", random.random)

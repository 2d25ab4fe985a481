"""Records how each number of one frame was worked out, from what the probes report.

After `force = weight + spring`, the trace has a `Traced` whose `op` is "+", and whose `left` and
`right` are the `Traced` of those two numbers. So a frame's arithmetic becomes a graph, which
`steps` reads.

A number is recognised by its identity: the address of its object, or its place in an array. So it
can be followed through any variable, list, vector, object or call that the learner keeps it in.
"""

import math
import operator
import re
from collections import defaultdict
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from engine.api.basics.vector import PVector
from engine.motion.values import as_float, is_numpy, is_numpy_type, plain, plain_float

LARGEST_ARRAY = 256  # numbers
ARITHMETIC = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}
SIGNS = {"+": 1, "-": -1}  # the operators of a sum, and the sign that each gives its right side
RESIZE = "resize"  # the op of limit() and setMag()
COPY = "copy"  # the op of a call whose result holds the numbers that it was given
MASS_NAME = re.compile(r"(?i)(mass(es|_?\w)?|\bm_?)\d*(\[.*\])?$")
NO_OPERAND: Any = None
# Like id(), this goes by an object's address. But id() calls the audit hook that guards files,
# which would make tracing a third slower.
identity_of = object.__hash__


@dataclass(slots=True, eq=False)
class Traced:
    """A number, and how it was worked out. One that was only read has no `op` and no operands."""

    value: float
    code: str  # that made it
    variable: str = ""  # the first that held it
    made_at: int = 0  # counts up through the frame
    op: str = ""  # one of ARITHMETIC, or RESIZE
    left: "Traced" = NO_OPERAND
    right: "Traced" = NO_OPERAND
    left_label: str = ""  # the operand as it is written, or empty where that says nothing
    right_label: str = ""
    is_update: bool = False  # `left` is what the same variable held before, as in `y += 1`
    mass: "Traced | None" = None  # the mass that it, or a part of it, was divided by
    stored_at: int = 0  # when a sum took the place of its left side, in that one's variable
    holder: str = ""  # the last variable that it was assigned to


# A frame makes thousands of these, so they are bare tuples: a NamedTuple is several times slower.
Operand = tuple[str, list[Traced], str]  # its label, its numbers, and its code if no arithmetic
Identified = list[tuple[int, float]]  # the identity and the value of each number


class Trace:
    """Puts the probes among a sketch's names, and switches them on for a frame at a time."""

    def __init__(self, names: dict[str, Any]) -> None:
        self._names = names
        names["__operand__"] = self._operand
        names["__result__"] = self._result
        names["__assign__"] = self._assign
        names["__unpack__"] = self._unpack
        self.restart(0)

    def restart(self, budget: int) -> None:
        """Forget the last frame, and trace the next for at most this many numbers."""
        self.sums: list[Traced] = []  # every addition and subtraction, in order
        self.updates: dict[Traced, Traced] = {}  # what each value of a variable was updated to
        # Those of starting values, which have no identity: in order, by the variable and the value.
        self.first_updates: dict[tuple[str, float], list[Traced]] = defaultdict(list)
        self._budget = budget
        self._spent = 0
        self._stack: list[Operand] = []  # the operands that are waiting for their result
        self._by_identity: dict[int, Traced] = {}
        # Equal whole numbers share one identity, so only their variable tells them apart.
        self._whole_numbers: dict[tuple[str, float], Traced] = {}
        # numpy copies its numbers freely, and a copy has only its value to be recognised by.
        self._by_value: dict[float, Traced] = {}
        self._kept_alive: list[object] = []  # or their identities would be used again
        self._names["__tracing__"] = budget > 0

    @property
    def is_complete(self) -> bool:
        """Whether the whole frame was traced within the budget."""
        return self._spent < self._budget

    def _operand(self, value: Any, code: str, label: str) -> Any:
        """The probe around an operand. It pushes the operand's numbers on the stack."""
        kind = type(value)
        if (kind is float or kind is int) and self._spent < self._budget:
            # Most operands are one number, and this takes half as long as _identify() and a loop.
            self._spent += 1
            numbers = [self._recognise(identity_of(value), value, kind, code, label)]
        else:
            numbers = [
                self._recognise(identity, number, kind, code, label)
                for identity, number in self._identify(value)
            ]
        self._stack.append((label, numbers, code))
        return value

    def _recognise(self, identity: int, number: float, kind: type, code: str, label: str) -> Traced:
        """What is known of a number in an operand of this type. If nothing is, it was only read."""
        if label and kind is int:
            traced = self._whole_numbers.get((label, number))
        else:
            traced = self._by_identity.get(identity)
        if traced and traced.value == number and not (label and _is_first_value(traced)):
            self._by_identity[identity] = traced
            return traced
        if kind is int:
            self._kept_alive.append(number)
            number = as_float(number)
        may_be_copy = kind is not float and number in self._by_value and is_numpy_type(kind)
        if may_be_copy and number:
            traced = self._by_value[number]
        else:
            traced = Traced(number, code, code, self._spent)
        self._by_identity[identity] = traced
        return traced

    def _assign(self, value: Any, target: str) -> Any:
        """The probe around an operand that is being stored. It names the numbers after `target`."""
        _, numbers, _ = self._stack.pop()
        for traced in numbers:
            self._store(traced, target)
            if type(value) is int:
                self._whole_numbers[target, traced.value] = traced
        return value

    def _unpack(self, value: Any, *targets: str) -> Any:
        """The probe around a tuple that is being stored, as in `x, v = x + v * dt, v + a * dt`."""
        if type(value) is tuple and len(value) == len(targets):
            for item, target in zip(value, targets, strict=True):
                for identity, number in self._identify(item):
                    traced = self._by_identity.get(identity)
                    if traced and traced.value == number:
                        self._store(traced, target)
        return value

    def _store(self, traced: Traced, target: str) -> None:
        traced.variable = traced.variable or target
        traced.holder = target or traced.holder
        # After `newV = v + a * dt`, the line `v = newV` makes an update of that sum.
        if traced.op in SIGNS and target and target in (traced.left_label, traced.left.variable):
            self._note_update(traced)

    def _note_update(self, update: Traced) -> None:
        before = update.left
        if not update.stored_at and _is_first_value(before):
            self.first_updates[before.variable, before.value].append(update)
        update.stored_at = self._spent
        self.updates[before] = update

    def _result(
        self, value: Any, op: str, count: int, code: str, target: str, is_operand: bool
    ) -> Any:
        """The probe around an operation. It pops `count` operands, and records their result.

        A result that `is_operand` of the next operation is then pushed.
        """
        stack = self._stack
        if type(value) is float and count == 2 and op in ARITHMETIC and self._spent < self._budget:
            # The same as _record_all() for one number, in a third of the time.
            self._spent += 1
            second = stack.pop()
            result = self._record(value, 0, 1, op, stack.pop(), second, code, target)
            if result:
                self._by_identity[identity_of(value)] = self._by_value[value] = result
                if op in SIGNS:
                    self.sums.append(result)
                if is_operand:
                    self._spent += 1
                    stack.append(("", [result], ""))
                return value
        else:
            start = len(stack) - count
            operands = stack[start:]
            del stack[start:]
            self._record_all(value, op, operands, code, target)
        return self._operand(value, "", "") if is_operand else value

    def _record_all(
        self, value: Any, op: str, operands: list[Operand], code: str, target: str
    ) -> None:
        """Trace each number of a result to its operands, or none if one cannot be matched."""
        identified = self._identify(value)
        results = []
        if op == COPY:
            results = [traced for _, numbers, _ in operands for traced in numbers]
        elif len(operands) > 1:
            first, *others = operands
            size = len(identified)
            for index, (_, number) in enumerate(identified):
                second = others[index % len(others)]  # add(x, y) has one for each axis
                result = self._record(number, index, size, op, first, second, code, target)
                if result is None:
                    return
                results.append(result)
            if op in SIGNS:
                self.sums += results
        for (identity, number), traced in zip(identified, results, strict=False):
            if traced.value == number:
                self._by_identity[identity] = self._by_value[number] = traced
                if traced.is_update and type(value) is int:
                    self._whole_numbers[target, number] = traced

    def _record(
        self,
        number: float,
        index: int,
        size: int,
        op: str,
        first: Operand,
        second: Operand,
        code: str,
        target: str,
    ) -> Traced | None:
        """Trace the number at an `index` in a result of some `size`, if it fits the operands."""
        left_label, lefts, left_code = first
        right_label, rights, _ = second
        if right_label == target and target and op == "+":  # `y = move + y` is `y = y + move`
            left_label, lefts, left_code = second
            right_label, rights, _ = first
        if not (lefts and rights):
            return None
        # The shorter side repeats, as when a vector is multiplied by one number.
        left = lefts[index % len(lefts)]
        right = rights[index % len(rights)]
        if not _gives(left.value, op, right.value, number):
            if len(rights) < size:  # it may be a column of an array, not a row
                right = rights[index * len(rights) // size]
            if not _gives(left.value, op, right.value, number):
                return None  # lists were joined, or arrays lined up in some other way

        is_update = left_label == target if left_code else left.is_update
        result = Traced(
            number, code, "", self._spent, op, left, right, left_label, right_label, is_update
        )
        result.mass = right if op == "/" and _divides_by_mass(result) else left.mass or right.mass
        if is_update:
            self._note_update(result)
            if op not in SIGNS and code.startswith(f"{target}."):
                result.variable = target  # after `drag.mult(-2)` it is still the drag
        return result

    def _identify(self, value: Any) -> Identified:
        """The numbers in a value, which are taken out of the budget."""
        if type(value) is PVector and type(value.x) is type(value.y) is float:
            self._kept_alive += value.x, value.y  # as in _numbers_in(), but five times as quick
            found = [(identity_of(value.x), value.x), (identity_of(value.y), value.y)]
        else:
            found = self._numbers_in(value)
        self._spent += len(found) or 1
        if self._spent >= self._budget:
            self._names["__tracing__"] = False
            return []
        return found

    def _numbers_in(self, value: Any) -> Identified:
        if type(value) is float or type(value) is int:
            self._kept_alive.append(value)
            return [(identity_of(value), as_float(value))]
        content = plain(value)
        parts: Any = [value]
        if isinstance(content, PVector):
            parts = [content.x, content.y]
        elif isinstance(content, (list, tuple)):
            parts = content[:3]
        elif is_numpy(content) and content.size <= LARGEST_ARRAY and content.dtype.kind in "fi":
            self._kept_alive.append(content)
            return _numbers_in_array(content)
        numbers = [part for part in parts if issubclass(type(part), (float, int))]
        self._kept_alive += numbers
        return [(identity_of(number), plain_float(number)) for number in numbers]


def _is_first_value(number: Traced) -> bool:
    """Whether it may be a starting value that many variables share, as in `x = y = 0.0`."""
    return not (number.op or number.holder) and number.value.is_integer()


def _numbers_in_array(array: Any) -> Identified:
    """Each number's identity is its address, made negative so that it is no object's."""
    addresses = [-array.__array_interface__["data"][0]]
    for length, stride in zip(array.shape, array.strides, strict=True):
        addresses = [start - index * stride for start in addresses for index in range(length)]
    return list(zip(addresses, map(float, array.ravel().tolist()), strict=True))


def _gives(left: float, op: str, right: float, result: float) -> bool:
    """Whether `left op right` comes to this result."""
    if op == RESIZE:
        return True
    if op == "/" and not right:
        return False
    expected = ARITHMETIC[op](left, right)
    return expected == result or math.isclose(expected, result, rel_tol=1e-6)


@lru_cache(256)
def _is_named_like_a_mass(name: str) -> bool:
    return bool(MASS_NAME.search(name))


def _divides_by_mass(division: Traced) -> bool:
    """Whether the divisor is named like a mass, or is a plain variable under a named sum."""
    total = division.left
    divisor = division.right
    if not (divisor.value and math.isfinite(divisor.value)):
        return False
    if _is_named_like_a_mass(division.right_label or divisor.variable or divisor.code):
        return True
    is_named_sum = total.op in SIGNS and bool(total.variable or total.is_update)
    return is_named_sum and not divisor.op and division.right_label.isidentifier()

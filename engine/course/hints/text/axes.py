"""The two axes, and how a name shows which of them it belongs to."""

import re

X = 0
Y = 1
COMPONENTS = (".x", ".y")  # of a vector, by axis
# The ways of marking a name as belonging to y. Each matches just that letter.
Y_MARKS = (
    r"(?<=[a-z\d])Y(?![a-z])",  # positionY
    r"(?<![A-Za-z])[yY](?![a-z])",  # pos_y, yPos, pos.y
    r"(?i)(?:(?<=\b[a-z])|(?<=pos|vel|acc)|(?<=speed|force|accel))y(?![a-z])",  # vy, posy
    r"\by(?=pos|vel|acc|speed|force)",  # ypos
    r"(?:(?<=position|velocity)|(?<=anchor|spring))y\b",  # positiony
)


def y_mark(place: str) -> re.Match[str] | None:
    """The letter in a name that marks it as belonging to y."""
    for pattern in Y_MARKS:
        if mark := re.search(pattern, place):
            return mark
    return None


def is_for_y(place: str) -> bool:
    return y_mark(place) is not None


def is_for_x(place: str) -> bool:
    return not is_for_y(place) and is_for_y(as_for_y(place))


def as_for_y(place: str) -> str:
    """A name with y for every x, for comparing it with others."""
    return place.replace("x", "y").replace("X", "Y")


def axis_of(place: str) -> int:
    """The axis that a name belongs to. One with no mark is for y, as the lessons begin with y."""
    return X if is_for_x(place) else Y


def without_axis(place: str) -> str:
    """A name without its y: `position` for `positionY`, and nothing at all for `y`."""
    mark = y_mark(place)
    if not mark:
        return place
    before = place[: mark.start()]
    after = place[mark.end() :]
    if before and not before.endswith("."):
        return before.removesuffix("_") + after
    after = after.removeprefix("_")
    return before + after[:1].lower() + after[1:]

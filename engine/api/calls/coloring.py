"""Choosing colours and strokes."""

from typing import Any

from engine.api.basics.checks import Arguments, clamp, in_range, one_of, to_float, wrong_count
from engine.api.basics.constants import HSB, RGB
from engine.api.basics.declare import forms
from engine.api.recording import colors
from engine.api.recording.colors import Color, parse
from engine.api.recording.frame import BLACK, FAINT, IDENTITY, OPAQUE, TRANSPARENT, WHITE, Argb
from engine.api.recording.pimage import PImage
from engine.api.recording.recorder import CallGroup

color_forms = forms("grey", "grey, alpha", "r, g, b", "r, g, b, alpha", "color", "color, alpha")


class Coloring(CallGroup):
    @forms("grey", "r, g, b", "r, g, b, alpha", "color", "image")
    def background(self, *color: Any) -> None:
        """Paint the whole canvas. With an alpha, what was there fades instead of vanishing."""
        recorder = self._recorder
        if len(color) == 1 and isinstance(color[0], PImage):
            if recorder.drawing:
                recorder.cover(("clear", BLACK if recorder.opaque else TRANSPARENT))
                recorder.add_image(IDENTITY, color[0]._bitmap(), WHITE, (0.0, 0.0, *recorder.size))
            return
        argb = self._parse("background", color)
        if argb < FAINT:
            recorder.note_faint(argb)
        if recorder.drawing:
            if argb >= OPAQUE or not recorder.opaque:
                recorder.cover(("clear", argb))
            else:
                recorder.add(("background", argb))

    @color_forms
    def fill(self, *color: Any) -> None:
        """Set the colour inside shapes, and of text: numbers, a name like "red", or "#FF8800"."""
        style = self._recorder.style
        style.fill = argb = parse("fill", color, style.color_mode, style.color_ranges)
        if argb < FAINT:
            self._recorder.note_faint(argb)

    def noFill(self) -> None:
        """Leave the inside of shapes empty."""
        self._recorder.style.fill = TRANSPARENT

    @color_forms
    def stroke(self, *color: Any) -> None:
        """Set the colour of lines and outlines."""
        style = self._recorder.style
        argb = parse("stroke", color, style.color_mode, style.color_ranges)
        style.stroke = (argb, style.weight, style.cap, style.join)
        if argb < FAINT:
            self._recorder.note_faint(argb)

    def noStroke(self) -> None:
        """Draw no lines or outlines."""
        self._recorder.style.stroke = None

    def strokeWeight(self, weight: float) -> None:
        """Set how thick lines and outlines are, in pixels."""
        recorder = self._recorder
        if (checked := recorder.finite_one("strokeWeight", weight)) is not None:
            recorder.style.weight = checked if checked > 0.0 else 0.0
            self._update_stroke()

    def strokeCap(self, cap: int) -> None:
        """Set how lines end: ROUND, SQUARE or PROJECT."""
        self._recorder.style.cap = one_of("strokeCap", cap, "ROUND", "SQUARE", "PROJECT")
        self._update_stroke()

    def strokeJoin(self, join: int) -> None:
        """Set how outlines turn corners: MITER, BEVEL or ROUND."""
        self._recorder.style.join = one_of("strokeJoin", join, "MITER", "BEVEL", "ROUND")
        self._update_stroke()

    def _update_stroke(self) -> None:
        """Put the style's weight, cap and join in its stroke, unless noStroke() has removed it."""
        style = self._recorder.style
        if style.stroke:
            color, _, _, _ = style.stroke
            style.stroke = (color, style.weight, style.cap, style.join)

    @color_forms
    def tint(self, *color: Any) -> None:
        """Colour the images drawn next. tint(255, 128) makes them half transparent."""
        self._recorder.style.tint = self._parse("tint", color)

    def noTint(self) -> None:
        """Draw images in their own colours."""
        self._recorder.style.tint = WHITE

    @forms("mode", "mode, max", "mode, max1, max2, max3", "mode, max1, max2, max3, maxAlpha")
    def colorMode(self, mode: int, *ranges: float) -> None:
        """Read colours as RGB or HSB, and set the largest value of each part."""
        if len(ranges) not in (0, 1, 3, 4):
            raise wrong_count("colorMode", "1, 2, 4 or 5", (mode, *ranges))
        style = self._recorder.style
        ranges = tuple(in_range("colorMode", "a largest value", value, 1e-9) for value in ranges)
        style.color_mode = one_of("colorMode", mode, "RGB", "HSB")
        if len(ranges) == 1:
            ranges *= 4
        style.color_ranges = ranges + style.color_ranges[len(ranges) :]  # the rest stay as they are

    @color_forms
    def color(self, *color: Any) -> Color:
        """Make a colour to keep in a variable."""
        style = self._recorder.style
        return Color(parse("color", color, style.color_mode, style.color_ranges))

    def lerpColor(self, start: Any, stop: Any, amount: float) -> Color:
        """The colour part of the way from one to another: amount 0 is start and 1 is stop."""
        amount = clamp(to_float("lerpColor", amount), 0.0, 1.0)
        first = self._argb("lerpColor", start)
        last = self._argb("lerpColor", stop)
        return Color(colors.blend(self._recorder.style.color_mode, first, last, amount))

    def red(self, color: Any) -> float:
        """How much red a colour has."""
        return self._part("red", color, RGB, 0)

    def green(self, color: Any) -> float:
        """How much green a colour has."""
        return self._part("green", color, RGB, 1)

    def blue(self, color: Any) -> float:
        """How much blue a colour has."""
        return self._part("blue", color, RGB, 2)

    def alpha(self, color: Any) -> float:
        """How opaque a colour is."""
        return self._part("alpha", color, RGB, 3)

    def hue(self, color: Any) -> float:
        """Where a colour lies on the colour wheel."""
        return self._part("hue", color, HSB, 0)

    def saturation(self, color: Any) -> float:
        """How far a colour is from grey."""
        return self._part("saturation", color, HSB, 1)

    def brightness(self, color: Any) -> float:
        """How far a colour is from black."""
        return self._part("brightness", color, HSB, 2)

    def _parse(self, call: str, color: Arguments) -> Argb:
        """parse() in the present colour mode. The commonest calls skip this step, for speed."""
        style = self._recorder.style
        return parse(call, color, style.color_mode, style.color_ranges)

    def _argb(self, call: str, color: Any) -> Argb:
        """A colour that is written in any way, as one argument."""
        return color if type(color) is Color else self._parse(call, (color,))

    def _part(self, call: str, color: Any, mode: int, index: int) -> float:
        """One part of a colour, in the range that colorMode() set."""
        fraction = colors.unpack(mode, self._argb(call, color))[index]
        return round(fraction * self._recorder.style.color_ranges[index], 10)

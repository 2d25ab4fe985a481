"""How each shape is painted. Each function takes an op and returns the area that it changed.

The commonest cases go straight to pygame; everything else becomes a path.
"""

import functools
from math import cos, floor, hypot, pi, sin, tau

from pygame import Rect, draw

from engine.api.constants import CHORD, MITER, OPEN, PIE, PROJECT, ROUND, SQUARE
from engine.api.frame import OPAQUE, Op, Point
from engine.api.paint.geometry import NEAR, oval, transform
from engine.api.paint.raster import NOTHING, THIN, Raster, hairline, is_even, slant_width

COIL_STEPS = 7  # straight pieces in half a turn


def both(first: Rect, second: Rect) -> Rect:
    return first.union(second) if first and second else first or second


def background(raster: Raster, op: Op) -> Rect:
    return raster.box(op[1], *raster.view(0))


def path(raster: Raster, op: Op) -> Rect:
    _, matrix, fill, pen, contours, closed = op
    device, magnify = raster.place(matrix)
    area = NOTHING
    if fill and magnify:
        area = raster.fill(fill, [transform(device, contour) for contour in contours])
    if pen:
        for index, contour in enumerate(contours):
            area = both(area, raster.stroke(matrix, pen, contour, closed or index > 0))
    return area


def point(raster: Raster, op: Op) -> Rect:
    _, matrix, (color, weight, cap, join), (x, y) = op
    (a, b, c, d, e, f), magnify = raster.place(matrix)
    if weight * magnify > THIN or not magnify:
        pen = (color, weight, ROUND if cap == ROUND else PROJECT, join)
        return raster.stroke(matrix, pen, [(x, y)], False)
    color, width = hairline(color, weight * magnify)
    left, right = raster.snap(a * x + c * y + e, width)
    top, bottom = raster.snap(b * x + d * y + f, width)
    return raster.box(color, left, top, right, bottom)


def line(raster: Raster, op: Op) -> Rect:
    _, matrix, pen, (x1, y1, x2, y2) = op
    (a, b, c, d, e, f), magnify = raster.place(matrix)
    color, width = pen[0], pen[1] * magnify
    u1, v1 = a * x1 + c * y1 + e, b * x1 + d * y1 + f
    u2, v2 = a * x2 + c * y2 + e, b * x2 + d * y2 + f
    if width >= 1 and a == d and b == -c:
        if (u1 == u2 or v1 == v2) and (width <= THIN or pen[2] != ROUND):
            return _upright_line(raster, color, width, pen[2], (u1, v1), (u2, v2))
        if width <= THIN and color >= OPAQUE and hypot(u1, v1, u2, v2) < NEAR:
            across = slant_width(width, u2 - u1, v2 - v1)
            return draw.line(raster.surface, color, (u1, v1), (u2, v2), across)
    return raster.stroke(matrix, pen, [(x1, y1), (x2, y2)], False)


def _upright_line(raster: Raster, color: int, width: float, cap: int, *ends: Point) -> Rect:
    (x1, y1), (x2, y2) = sorted(ends)
    left, right = raster.snap(x1, width)[0], raster.snap(x2, width)[1]
    top, bottom = raster.snap(y1, width)[0], raster.snap(y2, width)[1]
    if cap == SQUARE and y1 == y2:
        left, right = x1, x2
    elif cap == SQUARE:
        top, bottom = y1, y2
    return raster.box(color, left, top, right, bottom)


def rect(raster: Raster, op: Op) -> Rect:
    _, matrix, fill, pen, (left, top, right, bottom) = op
    (a, b, c, d, e, f), magnify = raster.place(matrix)
    width = pen[1] * magnify if pen else 0.0
    x, y = a * left + c * top + e, b * left + d * top + f
    if b == c == 0 and (not pen or (abs(a) == abs(d) != 0 and (width <= THIN or pen[3] == MITER))):
        x2, y2 = a * right + e, d * bottom + f
        x, x2 = (x, x2) if a > 0 else (x2, x)
        y, y2 = (y, y2) if d > 0 else (y2, y)
        area = raster.box(fill, x, y, x2, y2) if fill else NOTHING
        return both(area, _frame(raster, pen[0], width, x, y, x2, y2)) if pen else area
    w, h = right - left, bottom - top
    ux, uy, vx, vy = a * w, b * w, c * h, d * h
    plain = not pen or (1 <= width <= THIN and pen[0] >= OPAQUE and a == d and b == -c)
    if plain and magnify and hypot(x, y, ux, uy, vx, vy) < NEAR / 2:
        corners = ((x, y), (x + ux, y + uy), (x + ux + vx, y + uy + vy), (x + vx, y + vy))
        area = NOTHING
        if fill:
            area = raster.settle(fill, draw.polygon(raster.target(fill), fill, corners))
        if pen:
            across = slant_width(width, a, b)
            area = both(area, draw.lines(raster.surface, pen[0], True, corners, across))
        return area
    outline = [(left, top), (right, top), (right, bottom), (left, bottom)]
    return path(raster, (path, matrix, fill, pen, [outline], True))


def _frame(raster: Raster, color: int, width: float, *edges: float) -> Rect:
    """An upright rectangle's outline, as four bars that do not overlap."""
    color, width = hairline(color, width)
    (x0, x1), (y0, y1), (x2, x3), (y2, y3) = [raster.snap(edge, width) for edge in edges]
    if x1 >= x2 or y1 >= y2:
        return raster.box(color, x0, y0, x3, y3)
    bars = both(raster.box(color, x0, y0, x3, y1), raster.box(color, x0, y2, x3, y3))
    return both(bars, both(raster.box(color, x0, y1, x1, y2), raster.box(color, x2, y1, x3, y2)))


def ellipse(raster: Raster, op: Op) -> Rect:
    _, matrix, fill, pen, box = op
    left, top, right, bottom = box
    device, magnify = raster.place(matrix)
    a, b, c, d, e, f = device
    x, y, w, h = (left + right) / 2, (top + bottom) / 2, right - left, bottom - top
    x, y = a * x + c * y + e, b * x + d * y + f
    width = pen[1] * magnify if pen else 0.0
    if b == c == 0 and (not pen or abs(a) == abs(d)):
        w, h = abs(a) * w, abs(d) * h
    elif abs(w - h) <= 1e-9 * w and is_even(device):
        w = h = w * magnify
    else:
        w = NEAR
    # pygame's ovals lose their shape when huge, and its rings when thick and far from round.
    if w + h + width > 6000 or (width > THIN and not 0.8 * w <= h <= 1.25 * w):
        points = oval(box, (0, tau), device, raster.view(width))
        round_pen = pen and (*pen[:3], ROUND)
        return path(raster, (path, matrix, fill, round_pen, [points[:-1]], True))
    if not (magnify and -NEAR < x < NEAR and -NEAR < y < NEAR):
        return NOTHING
    if not pen:
        return _oval(raster, fill, x, y, w, h) if fill and w and h else NOTHING
    color, width = hairline(pen[0], width)
    ring = int(width + 0.5)
    if fill and color >= OPAQUE <= fill:  # two solid ovals are quicker than an oval and a ring
        area = _oval(raster, color, x, y, w + ring, h + ring)
        if w - ring >= 1 <= h - ring:
            _oval(raster, fill, x, y, w - ring, h - ring)
        return area
    area = _oval(raster, fill, x, y, w, h) if fill else NOTHING
    return both(area, _oval(raster, color, x, y, w + ring, h + ring, ring))


def _oval(
    raster: Raster, color: int, x: float, y: float, w: float, h: float, ring: int = 0
) -> Rect:
    w, h = int(w + 0.5) or 1, int(h + 0.5) or 1
    box = (floor(x - w / 2 + 0.5), floor(y - h / 2 + 0.5), w, h)
    if color >= OPAQUE:
        return draw.ellipse(raster.surface, color, box, ring)
    return raster.settle(color, draw.ellipse(raster.layer, color, box, ring))


def arc(raster: Raster, op: Op) -> Rect:
    _, matrix, fill, pen, box, angles, mode = op
    device, magnify = raster.place(matrix)
    rim = oval(box, angles, device, raster.view(pen[1] * magnify if pen else 0))
    wedge = [*rim, ((box[0] + box[2]) / 2, (box[1] + box[3]) / 2)]
    # With no mode, Processing fills the wedge but outlines only the rim.
    area = path(raster, (path, matrix, fill, None, [rim if mode in (OPEN, CHORD) else wedge], True))
    if not pen:
        return area
    return both(
        area, raster.stroke(matrix, pen, wedge if mode == PIE else rim, mode in (CHORD, PIE))
    )


def coil(raster: Raster, op: Op) -> Rect:
    """A helix seen slightly from one end. The far side of each turn is thinner, for depth."""
    _, matrix, (color, weight, _, _), (x1, y1, x2, y2), turns, width = op
    length = hypot(x2 - x1, y2 - y1)
    dx, dy = ((x2 - x1) / length, (y2 - y1) / length) if length else (0.0, 1.0)
    radius = abs(width) / 2
    lead = min(0.12 * length, radius)
    tilt = min(0.42 * radius, 0.06 * length)
    body = length - 2 * lead - 2 * tilt
    helix = [(lead + body * t + tilt * near, radius * side) for t, near, side in _helix(turns)]
    points = transform((dx, dy, -dy, dx, x1, y1), helix)
    # The quarter turn at each end runs from the axis to the side; half turns lie between.
    sides = range(COIL_STEPS // 2 + 1, len(points), COIL_STEPS + 1)
    runs = [[(x1, y1), *points[: sides[0] + 1]]]
    runs += [points[start : start + COIL_STEPS + 2] for start in sides]
    runs[-1].append((x2, y2))
    area = NOTHING
    for index, run in enumerate(runs):
        pen = (color, weight * (0.6 if index % 2 else 1), ROUND, ROUND)
        area = both(area, raster.stroke(matrix, pen, run, False))
    return area


@functools.cache
def _helix(turns: int) -> list[tuple[float, float, float]]:
    steps = 2 * turns * (COIL_STEPS + 1)
    angles = (pi * step / (COIL_STEPS + 1) for step in range(steps + 1))
    return [(step / steps, 1 - cos(angle), sin(angle)) for step, angle in enumerate(angles)]

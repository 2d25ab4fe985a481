"""The commonest shapes as marks: whole numbers of samples that go straight to pygame.

A mark is a corner and a look. Equal looks give equal pixels wherever they are, so sprites.py can
reuse them. Each function here returns None for a case that needs a general path.
"""

from math import floor, hypot
from typing import Any

from pygame import Rect, draw, gfxdraw

from engine.api.constants import MITER, ROUND, SQUARE
from engine.api.frame import OPAQUE, Op
from engine.paint.geometry import NEAR
from engine.paint.raster import THIN, Raster, hairline, is_even, slant_width

# The function that draws it, width, height, fill, stroke colour, stroke width, then any more.
Look = tuple[Any, ...]
Mark = tuple[int, int, Look]

POLYGON_PAD = 3  # samples; as far as a thin outline reaches
MAX_OVAL = 6000  # samples; pygame's larger ones lose their shape


def background(raster: Raster, op: Op) -> Mark:
    return 0, 0, (draw_box, raster.width, raster.height, op[1], 0, 0)


def point(raster: Raster, op: Op) -> Mark | None:
    _, matrix, (color, weight, cap, _), (x, y) = op
    device, magnify = raster.place(matrix)
    a, b, c, d, e, f = device
    x, y, width = a * x + c * y + e, b * x + d * y + f, weight * magnify
    if not (magnify and hypot(x, y, 3 * width) < NEAR):
        return None
    if width <= THIN:
        color, width = hairline(color, width)
        left, top, w, h = raster.snap(x, y, x, y, width)
        return left, top, (draw_box, w, h, color, 0, 0)
    if cap != ROUND or not (a == d and b == -c):
        return None
    side = int(width + 0.5)
    return (
        floor(x - side / 2 + 0.5),
        floor(y - side / 2 + 0.5),
        (draw_oval, side, side, color, 0, 0),
    )


def line(raster: Raster, op: Op) -> Mark | None:
    _, matrix, (color, weight, cap, _), (x1, y1, x2, y2) = op
    (a, b, c, d, e, f), magnify = raster.place(matrix)
    width = weight * magnify
    x1, y1 = a * x1 + c * y1 + e, b * x1 + d * y1 + f
    x2, y2 = a * x2 + c * y2 + e, b * x2 + d * y2 + f
    if not (width >= 1 and a == d and b == -c and hypot(x1, y1, x2, y2, width) < NEAR):
        return None
    if x2 < x1:
        x1, y1, x2, y2 = x2, y2, x1, y1
    if (x1 == x2 or y1 == y2) and (width <= THIN or cap != ROUND):
        left, top, w, h = raster.snap(x1, min(y1, y2), x2, max(y1, y2), width)
        if cap == SQUARE and y1 == y2:
            left, w = round(x1), round(x2 - x1)
        elif cap == SQUARE:
            top, h = round(min(y1, y2)), round(abs(y2 - y1))
        return left, top, (draw_box, w, h, color, 0, 0)
    if width > THIN:
        return None
    x, y = floor(x1), floor(y1)
    dx, dy = floor(x2) - x, floor(y2) - y
    across = slant_width(width, dx, dy)
    look = (draw_line, dx + across, abs(dy) + across, 0, color, across, dx, dy)
    pad = (across - 1) // 2
    return x - pad, (y if dy > 0 else y + dy) - pad, look


def draw_line(raster: Raster, left: int, top: int, look: Look) -> Rect:
    _, w, h, _, color, across, dx, dy = look
    pad = (across - 1) // 2
    x, y = left + pad, (top if dy > 0 else top - dy) + pad
    if color >= OPAQUE:
        return draw.line(raster.surface, color, (x, y), (x + dx, y + dy), across)
    if raster.opaque and min(abs(dx), abs(dy)) > 16:
        # gfxdraw blends as it goes, which is far quicker than a layer, but only one sample wide.
        rgba, area = (*color.to_bytes(4)[1:], color >> 24), raster.bounds.clip(left, top, w, h)
        for shift in range(-pad, across - pad):
            u, v = (x + shift, y) if abs(dx) <= abs(dy) else (x, y + shift)
            gfxdraw.line(raster.surface, u, v, u + dx, v + dy, rgba)
        return area
    return raster.settle_all(color, raster.faint_line(color, (x, y), (x + dx, y + dy), across))


def rect(raster: Raster, op: Op) -> Mark | None:
    _, matrix, fill, pen, (left, top, right, bottom) = op
    (a, b, c, d, e, f), magnify = raster.place(matrix)
    x, y, w, h = a * left + c * top + e, b * left + d * top + f, right - left, bottom - top
    ux, uy, vx, vy = a * w, b * w, c * h, d * h
    color, width = (pen[0], pen[1] * magnify) if pen else (0, 0.0)
    if not (magnify and hypot(x, y, ux, uy, vx, vy, width) < NEAR / 2):
        return None
    if pen and (not (a == d and b == -c) or width < 1 or (width > THIN and pen[3] != MITER)):
        return None
    if b == 0 == c and a > 0 < d:
        if pen:
            left, top, w, h = raster.snap(x, y, x + ux, y + vy, width)
            return left, top, (draw_box, w, h, fill, color, int(width + 0.5))
        left, top = floor(x + 0.5), floor(y + 0.5)
        w, h = floor(x + ux + 0.5) - left, floor(y + vy + 0.5) - top
        return left, top, (draw_box, w, h, fill, 0, 0)
    if width > THIN or not (w and h):
        return None
    x, y = x + (ux + vx) / 2, y + (uy + vy) / 2
    ux, uy, vx, vy = floor(ux + 0.5), floor(uy + 0.5), floor(vx + 0.5), floor(vy + 0.5)
    across = slant_width(width, a, b) if pen else 1
    w, h = abs(ux) + abs(vx), abs(uy) + abs(vy)
    pad = (across - 1) // 2
    look = (draw_slanted_box, w + across, h + across, fill, color, across, ux, uy, vx, vy)
    return floor(x - w / 2) - pad, floor(y - h / 2) - pad, look


def draw_box(raster: Raster, x: int, y: int, look: Look) -> Rect:
    _, w, h, fill, color, ring = look
    if not ring:
        return raster.box(fill or 0, x, y, w, h)
    if w <= 2 * ring or h <= 2 * ring:
        return raster.box(color, x, y, w, h)
    if fill and fill >= OPAQUE <= color and x >= 0 <= y:  # two solid boxes beat a box and four bars
        area = raster.surface.fill(color, (x, y, w, h))
        raster.surface.fill(fill, (x + ring, y + ring, w - 2 * ring, h - 2 * ring))
        return area
    if fill:
        raster.box(fill, x + ring // 2, y + ring // 2, w - ring, h - ring)
    raster.box(color, x, y, w, ring)
    raster.box(color, x, y + h - ring, w, ring)
    raster.box(color, x, y + ring, ring, h - 2 * ring)
    raster.box(color, x + w - ring, y + ring, ring, h - 2 * ring)
    return raster.bounds.clip(x, y, w, h)


def draw_slanted_box(raster: Raster, x: int, y: int, look: Look) -> Rect:
    _, w, h, fill, color, across, ux, uy, vx, vy = look
    area, pad = raster.bounds.clip(x, y, w, h), (across - 1) // 2
    x, y = x + pad + (w - across - ux - vx) // 2, y + pad + (h - across - uy - vy) // 2
    corners = ((x, y), (x + ux, y + uy), (x + ux + vx, y + uy + vy), (x + vx, y + vy))
    if fill:
        raster.fill_polygon(fill, corners)
    if color:
        raster.settle(color, draw.lines(raster.target(color), color, True, corners, across))
    return area


def polygon(raster: Raster, op: Op) -> Mark | None:
    """A triangle or a quad. Corners round alike in each shape, so that a mesh has no cracks."""
    _, matrix, fill, pen, contours, closed = op
    if len(contours) > 1 or not (closed and 3 <= len(contours[0]) <= 4):
        return None
    (a, b, c, d, e, f), magnify = raster.place(matrix)
    color, width = (pen[0], pen[1] * magnify) if pen else (0, 0.0)
    if pen and not (1 <= width <= THIN and color >= OPAQUE and a == d and b == -c):
        return None
    xs = [floor(a * x + c * y + e) for x, y in contours[0]]
    ys = [floor(b * x + d * y + f) for x, y in contours[0]]
    if not (magnify and hypot(*xs, *ys) < NEAR):
        return None
    left, top = min(xs) - POLYGON_PAD, min(ys) - POLYGON_PAD
    w, h = max(xs) + POLYGON_PAD + 1 - left, max(ys) + POLYGON_PAD + 1 - top
    offsets = [(x - left, y - top) for x, y in zip(xs, ys, strict=True)]
    return left, top, (draw_polygon, w, h, fill, color, round(width, 2), *offsets)


def draw_polygon(raster: Raster, x: int, y: int, look: Look) -> Rect:
    _, w, h, fill, color, width, *offsets = look
    corners = [(x + dx, y + dy) for dx, dy in offsets]
    if fill:
        raster.fill_polygon(fill, corners)
    if color:
        raster.thin_lines(color, width, [*corners, corners[0]])
    return raster.bounds.clip(x, y, w, h)


def ellipse(raster: Raster, op: Op) -> Mark | None:
    _, matrix, fill, pen, (left, top, right, bottom) = op
    device, magnify = raster.place(matrix)
    a, b, c, d, e, f = device
    x, y, w, h = (left + right) / 2, (top + bottom) / 2, right - left, bottom - top
    x, y = a * x + c * y + e, b * x + d * y + f
    if b == 0 == c and (a == d or not pen):
        w, h = abs(a) * w, abs(d) * h
    elif abs(w - h) <= 1e-9 * w and is_even(device):
        w = h = w * magnify
    else:
        return None
    if not (w > 0 < h and w + h < MAX_OVAL and hypot(x, y) < NEAR):
        return None
    color = ring = 0
    if pen:
        color, width = hairline(pen[0], pen[1] * magnify)
        # pygame's rings are uneven when thick and far from round.
        if width > THIN and not (0.8 * w <= h <= 1.25 * w and width < MAX_OVAL):
            return None
        ring = int(width + 0.5)
    w, h = int(w + 0.5) + ring or 1, int(h + 0.5) + ring or 1
    return floor(x - w / 2 + 0.5), floor(y - h / 2 + 0.5), (draw_oval, w, h, fill, color, ring)


def draw_oval(raster: Raster, x: int, y: int, look: Look) -> Rect:
    _, w, h, fill, color, ring = look
    if not ring:
        return raster.oval(fill or 0, x, y, w, h)
    if fill and fill >= OPAQUE <= color:
        area = raster.oval(color, x, y, w, h)
        raster.oval(fill, x + ring, y + ring, w - 2 * ring, h - 2 * ring)
        return area
    if fill:
        inset = ring // 2
        raster.oval(fill, x + inset, y + inset, w - 2 * inset, h - 2 * inset)
    return raster.oval(color, x, y, w, h, ring)

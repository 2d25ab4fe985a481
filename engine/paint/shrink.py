"""From samples to displayed pixels. pygame's smoothscale does this at under half the speed."""

import numpy as np
from numpy.typing import NDArray
from pygame import Rect, Surface

Pixels = NDArray[np.uint32]
BAND = 24_000  # displayed pixels worked on at once, so that they stay in the processor's cache


def shrink(samples: Surface, picture: Surface, areas: list[Rect], *, smooth: bool) -> None:
    """Make each pixel in `areas` of the picture the mean of its two-by-two samples."""
    source, target = (np.asarray(surface.get_view("2")).T for surface in (samples, picture))
    for area in areas:
        rows = BAND // area.w + 1
        for top in range(area.top, area.bottom, rows):
            bottom = min(top + rows, area.bottom)
            block = source[2 * top : 2 * bottom, 2 * area.left : 2 * area.right]
            if smooth:
                halved = _mean(block[::2], block[1::2])
                block = _mean(halved[:, ::2].copy(), halved[:, 1::2].copy())
            else:
                block = block[1::2, 1::2]
            target[top:bottom, area.left : area.right] = block


def _mean(first: Pixels, second: Pixels) -> Pixels:
    """Channel by channel without overflow: the bits they share, plus half of those they do not."""
    one, other = first.view(np.uint8), second.view(np.uint8)
    mean = one ^ other
    mean >>= 1
    mean += one & other
    return mean.view(np.uint32)


def merged(areas: list[Rect], bounds: Rect) -> list[Rect]:
    """Areas of samples as a few areas of pixels. Each costs about as much as 5,000 pixels."""
    areas = [area for area in areas if area]
    if len(areas) > 64:
        areas = [areas[0].unionall(areas)]
    result: list[Rect] = []
    for x, y, w, h in areas:
        area = bounds.clip(x // 2, y // 2, w // 2 + 2, h // 2 + 2)
        for other in result[::-1]:
            union = area.union(other)
            if union.w * union.h < area.w * area.h + other.w * other.h + 5000:
                result.remove(other)
                area = union
        result.append(area)
    if sum(area.w * area.h for area in result) > bounds.w * bounds.h:
        return [bounds]
    return [area for area in result if area]

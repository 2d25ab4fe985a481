"""The haircut and the face of 06_curly_hair.py.

There is no physics here. It uses numpy, which does
a sum for thousands of points in one line.
"""

import numpy as np

# The layers of hair, from back to front: locks on each
# side, how far round the head they reach, how far from its
# middle they start, and how much they stand up.
LAYERS = [
    (14, 2.6, 62, 0.7),
    (9, 2.0, 74, 1.0),
    (5, 1.4, 73, 0.6),
    (3, 1.4, 64, 0.4),
    (2, 0.5, 55, 0.3),
]
TONES = [
    "#2a1015",
    "#541f1b",
    "#8a3620",
    "#c4622b",
    "#f7b267",
]

# The 21 points of a strand: 0 at the root, 1 at the tip.
ALONG = np.linspace(0, 1, 21).reshape(21, 1)


def grow(strandCount: int) -> np.ndarray:
    """A path for each strand, and a coil around it."""
    layers = []
    shares = np.array_split(range(strandCount), len(LAYERS))
    for layer, share in zip(LAYERS, shares, strict=True):
        layers.append(growLayer(len(share), *layer))
    return np.hstack(layers, dtype=np.float32)


def shape(
    cut: np.ndarray,
    x: float,
    y: float,
    curl: float = 10,
) -> np.ndarray:
    """Where each point would be if nothing pulled it."""
    paths, coils = cut
    return paths + curl * coils + (x, y)


def gusts(places: np.ndarray) -> np.ndarray:
    """A breeze to the right, with ripples in it."""
    ripples = np.sin(frameCount / 7 - places / 40)
    return ripples + np.array([1, 0])


def middleOfTips(points: np.ndarray) -> tuple[float, float]:
    x, y = points[:, -1].mean(axis=0)
    return float(x), float(y)


def drawHead(
    points: np.ndarray,
    x: float,
    y: float,
) -> None:
    noStroke()
    fill(TONES[0])
    ellipse(x, y + 14, 154, 184)  # the back of the head
    layers = np.array_split(points, len(LAYERS))
    for layer in layers[:2]:
        drawLayer(layer, TONES[:-1])
    drawPerson(x, y)
    for layer in layers[2:]:
        drawLayer(layer, TONES[1:])


def growLayer(
    count: int,
    lockCount: int,
    reach: float,
    radius: float,
    lift: float,
) -> np.ndarray:
    """Strands bunched into locks, which curl together."""
    locks = []
    for angle in np.linspace(0, reach, lockCount):
        for side in -1, 1:
            stride = random(6.5, 9)
            locks.append([side, angle, stride])
    strands = []
    for n in range(count):
        shift = random(0.08, 0.22)
        frizz = random(-5, 5)
        twist = random(-0.3, 0.3)
        body = random(0.8, 1.3)
        lock = locks[n % len(locks)]
        strands.append([*lock, shift, frizz, twist, body])
    # Seven arrays, each with a number for every strand.
    numbers = np.transpose(strands).reshape(7, count, 1, 1)
    return growStrands(numbers, radius, lift)


def growStrands(
    numbers: np.ndarray,
    radius: float,
    lift: float,
) -> np.ndarray:
    """Smooth paths, and a coil around each."""
    side, angle, stride, shift, frizz, twist, body = numbers
    root = radius * pointing(side * angle - shift)

    # The path sets off along the scalp, and bends down.
    firstBend = np.maximum(HALF_PI + lift - angle, 0)
    bend = firstBend * (1 - ALONG) ** 2.2
    forward = pointing(side * (PI - bend))
    inward = pointing(side * (PI - bend + HALF_PI))
    steps = forward.cumsum(axis=1) - forward[:, :1]
    path = root + stride * steps
    path += forward * ALONG**0.3 * frizz

    # The coil makes four turns, and is flat near the root.
    turn = 4 * TWO_PI * ALONG + twist
    coil = inward * np.cos(turn)
    coil -= 0.7 * forward * np.sin(turn)
    fullness = np.minimum(4 * ALONG, 1) * body
    return np.array([path, coil * fullness])


def pointing(angle: np.ndarray) -> np.ndarray:
    """Arrows of length 1, turned clockwise from up."""
    return np.dstack([np.sin(angle), -np.cos(angle)])


def drawLayer(points: np.ndarray, tones: list[str]) -> None:
    # Most strands lie in shade, where a thin line will do.
    outer, inner = points[:40], points[40:]
    stroke(tones[0])
    strokeWeight(0.5)
    polylines(inner)

    # Cut the corners off the outer ones, to round them.
    near, far = outer[:, :-1], outer[:, 1:]
    cuts = [3 * near + far, near + 3 * far]
    rounded = np.stack(cuts, 2) / 4
    strokeWeight(2)
    polylines(rounded.reshape(-1, 40, 2))

    # A lighter tone catches fewer turns, and less of each.
    turns = rounded.reshape(-1, 10, 2)
    for shine in 1, 2, 3:
        stroke(tones[shine])
        strokeWeight(2 - shine / 2)
        lit = turns[: 150 - 30 * shine]
        polylines(lit[:, shine - 1 : 12 - 2 * shine])


def drawPerson(headX: float, headY: float) -> None:
    pushMatrix()
    translate(headX, headY)
    noStroke()
    fill("#f6c453")  # jumper
    rect(-88, 76, 176, 420, 80)
    fill("#b9774e")  # neck
    rect(-17, 40, 34, 54, 17)
    fill("#dc9c6c")  # face
    ellipse(0, 3, 110, 120)
    fill("#fbf8f1")  # smile
    arc(0, 32, 34, 26, 0, PI, CHORD)
    for x in -21, 21:
        noStroke()
        fill("#e08868")  # cheek
        ellipse(1.5 * x, 26, 22, 14)
        fill(TONES[0])  # eye
        ellipse(x, 2, 12, 15)
        fill("#fbf8f1")
        circle(x + 2, -1, 4)
        noFill()
        stroke(TONES[0])
        strokeWeight(2)
        circle(x, 2, 33)  # glasses
        arc(x, -19, 24, 12, 3.6, 5.8)  # eyebrow
    line(-4, 0, 4, 0)
    stroke("#b9774e")  # nose
    arc(0, 18, 12, 9, 0.3, 2.8)
    popMatrix()

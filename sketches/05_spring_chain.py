"""A chain: each mass hangs from the one before it."""

import numpy as np

gravity = 5
mass = 30
timeStep = 0.28
stiffness = 10
damping = 4
massCount = 5

anchor = np.array([209.0, 53.0])
# One row for each mass, holding its x and its y.
across = np.linspace(0, 160, massCount + 1)[1:]
position = anchor + np.outer(across, [1, 0])
velocity = np.zeros((massCount, 2))
held = None  # the row that the mouse holds
zoom = 1


def setup() -> None:
    size(400, 400)


def draw() -> None:
    global position, velocity

    weight = mass * gravity * np.array([0, 1])
    above = np.vstack([anchor, position[:-1]])
    stretch = position - above
    pull = -stiffness * stretch
    # A spring pulls both its ends, in opposite ways.
    springForce = pull.copy()
    springForce[:-1] -= pull[1:]
    dampingForce = -damping * velocity
    force = weight + springForce + dampingForce

    # Force changes velocity; velocity changes position.
    acceleration = force / mass
    velocity += acceleration * timeStep
    position += velocity * timeStep

    dragMass()
    drawChain()


def dragMass() -> None:
    global held
    if not mousePressed:
        held = None
        return
    mouse = anchor + ([mouseX, mouseY] - anchor) / zoom
    if held is None:  # take the nearest
        held = np.hypot(*(position - mouse).T).argmin()
    position[held] = mouse
    velocity[held] = 0


def drawChain() -> None:
    global zoom
    if held is None:  # ease out until the chain fits
        depth = max(position[:, 1].max() - anchor[1], 310)
        zoom += (310 / depth - zoom) / 4
    pen = 1 / sqrt(zoom)

    background("#fbf8f1")
    translate(anchor[0], anchor[1])
    scale(zoom)
    translate(-anchor[0], -anchor[1])
    stroke("#30364d")
    strokeWeight(1.5 * pen)
    above = np.vstack([anchor, position[:-1]])
    for x1, y1, x2, y2 in np.hstack([above, position]):
        coil(x1, y1, x2, y2, 5, 14 * pen)
    fill("#30364d")
    circle(anchor[0], anchor[1], 10 * pen)
    fill("#ff8a4c")
    circles(position, 16 * pen)

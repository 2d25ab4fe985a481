"""Each mass hangs from the one before it."""

gravity = 5
mass = 30
timeStep = 0.28
stiffness = 10
damping = 4
massCount = 5

anchor = [209, 53]
position = []  # an [x, y] for each mass
velocity = []
for i in range(massCount):
    across = 160 / massCount * (i + 1)
    position.append([anchor[0] + across, anchor[1]])
    velocity.append([0, 0])
held = None  # the mass that the mouse holds


def setup() -> None:
    size(400, 400)


def draw() -> None:
    move(0, 0)  # x has no weight
    move(1, mass * gravity)  # y
    dragMass()
    drawChain()


def move(axis: int, weight: float) -> None:
    # Find every pull before anything moves.
    pull = []
    above = anchor
    for place in position:
        stretch = place[axis] - above[axis]
        pull.append(-stiffness * stretch)
        above = place
    pull.append(0)  # none below the last mass

    for i in range(massCount):
        # A spring pulls its ends opposite ways.
        springForce = pull[i] - pull[i + 1]
        dampingForce = -damping * velocity[i][axis]
        force = weight + springForce + dampingForce

        acceleration = force / mass
        velocity[i][axis] += acceleration * timeStep
        step = velocity[i][axis] * timeStep
        position[i][axis] += step


def dragMass() -> None:
    global held
    if not mousePressed:
        held = None
        return
    if held is None:  # take the nearest
        gaps = []
        for x, y in position:
            gaps.append(dist(x, y, mouseX, mouseY))
        held = gaps.index(min(gaps))
    position[held] = [mouseX, mouseY]
    velocity[held] = [0, 0]


def drawChain() -> None:
    background("#fbf8f1")
    stroke("#30364d")
    strokeWeight(1.5)
    above = anchor
    for x, y in position:
        coil(above[0], above[1], x, y, 5, 14)
        above = [x, y]
    fill("#30364d")
    circle(anchor[0], anchor[1], 10)
    fill("#ff8a4c")
    for x, y in position:
        circle(x, y, 16)

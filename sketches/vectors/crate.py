"""Four corners and six springs make a box."""

gravity = 10
mass = 1  # of each corner
timeStep = 0.15
stiffness = 200
damping = 0.05
springDamping = 2
friction = 0.6
kick = 160


def setup() -> None:
    global crate
    size(400, 400)
    crate = Springs()
    for corner in range(4):
        spoke = PVector(56, 0)
        spoke.rotate(corner * HALF_PI + 0.3)
        crate.addPoints((130 + spoke.x, 110 + spoke.y))
    # The sides:
    crate.connect([0, 1, 2, 3], [1, 2, 3, 0])
    crate.connect([0, 1], [2, 3])  # the braces


def draw() -> None:
    if mousePressed:
        pullNearestCorner()

    crate.step(
        gravity,
        mass,
        timeStep,
        stiffness,
        damping,
        springDamping=springDamping,
        floor=350,
        walls=(0, 400),
        friction=friction,
    )

    places = vectors(crate.position.tolist())
    motions = vectors(crate.velocity.tolist())
    # The crate moves as its corners' average.
    middle = sum(places, PVector()) / 4
    velocity = sum(motions, PVector()) / 4

    drawScene()
    stroke("#2b7de0")
    showVector("velocity", middle, velocity * 1.5)
    stroke("#1a9a5f")
    for corner in range(4):
        # What is left over turns it.
        spin = motions[corner] - velocity
        name = "spin" if corner == 0 else ""
        showVector(name, places[corner], spin * 2)


def vectors(rows: list) -> list[PVector]:
    return [PVector(x, y) for x, y in rows]


def pullNearestCorner() -> None:
    corner = crate.nearest(mouseX, mouseY)
    x, y = crate.position[corner]
    # A sudden jerk could turn the crate inside out.
    pull = PVector(mouseX - x, mouseY - y).limit(80)
    crate.velocity[corner] = pull.x, pull.y


def keyPressed() -> None:
    if key in ("f", "F"):
        # Kick one corner, so that it spins.
        leftmost = crate.position[:, 0].argmin()
        inward = 1 if crate.position[0, 0] < 200 else -1
        change = kick / mass
        sideways = inward * change / 2
        crate.velocity[leftmost] += sideways, -change


def drawScene() -> None:
    background("#fbf8f1")
    noStroke()
    fill("#ebe6da")
    rect(0, 350, 400, 50)
    fill("#30364d")
    textSize(13)
    textAlign(LEFT, CENTER)
    text("F: kick.  Hold the mouse to pull it.", 12, 18)
    fill("#ffc999")
    quad(*crate.position.ravel())
    stroke("#30364d")
    strokeWeight(2)
    line(0, 350, 400, 350)
    lines(crate.segments)
    fill("#ff8a4c")
    circles(crate.position, 10)

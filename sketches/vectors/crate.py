"""Four corners and six stiff springs make a solid box."""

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
        spoke = PVector(56, 0).rotate(corner * HALF_PI + 0.3)
        crate.addPoints((130 + spoke.x, 110 + spoke.y))
    crate.connect([0, 1, 2, 3], [1, 2, 3, 0])  # the sides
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

    places = [
        PVector(x, y) for x, y in crate.position.tolist()
    ]
    motions = [
        PVector(x, y) for x, y in crate.velocity.tolist()
    ]
    # The whole crate moves as the average of its corners.
    middle = sum(places, PVector()) / 4
    velocity = sum(motions, PVector()) / 4

    drawScene()
    show("velocity", middle, velocity * 1.5, "#2b7de0")
    for corner in range(4):
        # What is left over turns it about its middle.
        spin = motions[corner] - velocity
        name = "spin" if corner == 0 else ""
        show(name, places[corner], spin * 2, "#1a9a5f")


def pullNearestCorner() -> None:
    corner = crate.nearest(mouseX, mouseY)
    x, y = crate.position[corner]
    # A sudden jerk could turn the crate inside out.
    pull = PVector(mouseX - x, mouseY - y).limit(80)
    crate.velocity[corner] = pull.x, pull.y


def keyPressed() -> None:
    if key in ("f", "F"):  # one corner, so that it spins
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


def show(
    name: str, tail: PVector, vector: PVector, ink: str
) -> None:
    if vector.mag() > 3:  # or it is too short to see
        tip = tail + vector
        stroke(ink)
        arrow(tail.x, tail.y, tip.x, tip.y)
        label = tip + vector.copy().setMag(12)
        fill(ink)
        textAlign(LEFT if vector.x > 0 else RIGHT, CENTER)
        text(name, label.x, label.y)

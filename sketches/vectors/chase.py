"""Steering: the velocity you want, less the one you have."""

mass = 2
timeStep = 0.15
topSpeed = 26
maxForce = 12

ROUTE = [(300, 110), (290, 300), (110, 120), (100, 290)]
reached = 0  # how many waypoints so far
position = PVector(160, 200)
velocity = PVector(0, 0)
facing = PVector(1, 0)


def setup() -> None:
    size(400, 400)


def draw() -> None:
    global position, velocity, facing, reached

    target = PVector(*ROUTE[reached % len(ROUTE)])
    if mousePressed:
        target = PVector(mouseX, mouseY)
    elif position.dist(target) < 20:
        reached += 1

    # Slow down on the way in. Nothing is divided by the
    # distance, so it is safe to be right on the target.
    offset = target - position
    desired = (offset / 2).limit(topSpeed)
    steering = (desired - velocity).limit(maxForce)
    velocity += steering / mass * timeStep
    position += velocity * timeStep
    if velocity.mag() > 0:
        facing = velocity.copy().normalize()

    # For two vectors of length 1, the dot product is the
    # cosine of their angle: below 0 means behind.
    ahead = facing.dot(offset.copy().normalize())
    angle = degrees(acos(constrain(ahead, -1, 1)))
    side = "in front" if ahead >= 0 else "behind"
    report = f"The target is {side}: {angle:.0f}°"
    if offset.mag() < 1:
        report = "Arrived"

    drawScene(target, report)
    show("desired", desired * 2.5, "#9450cc", -1)
    show("velocity", velocity * 2.5, "#2b7de0", 1)
    show("steering", steering * 2.5, "#1a9a5f", 0)


def drawScene(target: PVector, report: str) -> None:
    background("#fbf8f1")
    fill("#30364d")
    textSize(13)
    textAlign(LEFT, CENTER)
    text("Hold the mouse down to be chased.", 12, 18)
    text(report, 12, 382)
    noStroke()
    circles(ROUTE, 6)
    stroke("#30364d")
    strokeWeight(2)
    noFill()
    circle(target.x, target.y, 24)
    fill("#ff8a4c")
    with pushMatrix():
        translate(position.x, position.y)
        rotate(facing.heading())
        triangle(18, 0, -12, 11, -12, -11)


def show(
    name: str, vector: PVector, ink: str, side: int
) -> None:
    fill(ink)
    textAlign(LEFT, CENTER)
    text(f"{name[0]}: {name}", 310, 366 + 16 * side)
    if vector.mag() > 3:  # or it is too short to see
        tip = position + vector
        stroke(ink)
        arrow(position.x, position.y, tip.x, tip.y)
        # Letters go to different sides, as arrows line up.
        gap = vector.copy().setMag(8).rotate(side * 1.3)
        textAlign(LEFT if gap.x > 0 else RIGHT, CENTER)
        text(name[0], tip.x + gap.x, tip.y + gap.y)

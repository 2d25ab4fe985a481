"""Steer toward the velocity that you want."""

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

    # Slow down on the way in. Nothing is divided
    # by the distance, so it can safely be 0.
    offset = target - position
    desired = (offset / 2).limit(topSpeed)
    steering = (desired - velocity).limit(maxForce)
    velocity += steering / mass * timeStep
    position += velocity * timeStep
    if velocity.mag() > 0:
        facing = velocity.copy().normalize()

    # With lengths of 1, a dot product is the
    # cosine of an angle: below 0 means behind.
    ahead = facing.dot(offset.copy().normalize())
    angle = degrees(acos(constrain(ahead, -1, 1)))
    side = "in front" if ahead >= 0 else "behind"
    report = f"The target is {side}: {angle:.0f}°"
    if offset.mag() < 1:
        report = "Arrived"

    drawScene(target, report)
    stroke("#9450cc")
    showVector("desired", position, desired * 2.5)
    stroke("#2b7de0")
    showVector("velocity", position, velocity * 2.5)
    stroke("#1a9a5f")
    showVector("steering", position, steering * 2.5)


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

"""Three ways for the same keys to move a body."""

mass = 2
timeStep = 0.1
damping = 0.4
speed = 30  # for ways 1 and 2
thrust = 16  # for way 3

WAYS = ["position", "velocity", "acceleration"]
way = 3
position = PVector(80, 110)
velocity = PVector(0, 0)
autopilot = True  # until you press a key


def setup() -> None:
    size(400, 400)


def draw() -> None:
    global position, velocity

    direction = PVector(
        keyIsDown("d") - keyIsDown("a"),
        keyIsDown("s") - keyIsDown("w"),
    ).normalize()  # or diagonals would be faster
    if autopilot:  # it turns every 60 frames
        direction = PVector(1, 0)
        direction.rotate(frameCount // 60 * HALF_PI)

    acceleration = PVector(0, 0)
    if way == 1:  # it stops when you let go
        velocity = PVector(0, 0)
        position += direction * speed * timeStep
    elif way == 2 and direction.mag() > 0:
        velocity = direction * speed  # it stays
    elif way == 3:  # it takes time to turn
        drag = velocity * -damping
        force = direction * thrust + drag
        acceleration = force / mass
    velocity += acceleration * timeStep
    position += velocity * timeStep
    # Out at one side, and in at the other.
    position.x %= width
    position.y %= height

    drawScene(acceleration)


def keyPressed() -> None:
    global way, autopilot
    if key in ("1", "2", "3"):
        way = int(key)
    else:
        autopilot = False


def drawScene(acceleration: PVector) -> None:
    background("#fbf8f1")
    fill("#30364d")
    textSize(13)
    textAlign(LEFT, CENTER)
    text("W A S D: move.  1 2 3: choose a way.", 12, 18)
    text(f"Way {way}: by {WAYS[way - 1]}", 12, 382)
    stroke("#30364d")
    strokeWeight(2)
    fill("#ff8a4c")
    circle(position.x, position.y, 28)
    stroke("#2b7de0")
    showVector("velocity", position, velocity * 2)
    stroke("#1a9a5f")
    change = acceleration * 8
    showVector("acceleration", position, change)

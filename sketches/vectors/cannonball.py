"""A shot with gravity, drag and wind."""

gravity = 10
mass = 5
timeStep = 0.08
damping = 0.8  # air drag
wind = 0  # the velocity of the air, to the right
speed = 90
angle = 60  # in degrees above the ground

cannon = PVector(30, 340)
position = cannon.copy()
velocity = PVector(0, 0)
path = []
distance = 0  # how far away the last shot landed


def setup() -> None:
    size(400, 400)


def draw() -> None:
    global position, velocity, distance
    if not path:
        fire(PVector.fromAngle(radians(-angle)))

    weight = PVector(0, mass * gravity)
    # Drag depends on its motion through the air.
    airVelocity = PVector(wind, 0)
    drag = (velocity - airVelocity) * -damping
    acceleration = (weight + drag) / mass
    velocity += acceleration * timeStep
    position += velocity * timeStep
    path.append((position.x, position.y))

    if position.y > cannon.y:
        # Go back along this step, to the ground.
        depth = position.y - cannon.y
        position -= velocity * (depth / velocity.y)
        distance = position.x - cannon.x
        path.clear()

    drawScene(weight, drag)


def fire(direction: PVector) -> None:
    global position, velocity, path
    position = cannon.copy()
    velocity = direction * speed
    path = [(cannon.x, cannon.y)]


def mousePressed() -> None:
    aim = PVector(mouseX, mouseY) - cannon
    fire(aim.normalize())


def drawScene(weight: PVector, drag: PVector) -> None:
    background("#fbf8f1")
    noStroke()
    fill("#30364d")
    textSize(13)
    textAlign(LEFT, CENTER)
    text("Click to fire toward the mouse.", 12, 18)
    if distance:
        text(f"Last shot: {distance:.0f}", 12, 382)
    rect(0, cannon.y, 400, 2)
    arc(cannon.x, cannon.y, 36, 36, PI, TWO_PI)
    for x, y in path[::4]:
        circle(x, y, 3)
    fill("#ff8a4c")
    rect(cannon.x + distance - 2, cannon.y, 4, 14)
    stroke("#30364d")
    strokeWeight(2)
    circle(position.x, position.y, 18)
    showVector("wind", (200, 50), (wind, 0))
    stroke("#2b7de0")
    showVector("velocity", position, velocity)
    stroke("#1a9a5f")
    showVector("weight", position, weight)
    stroke("#9450cc")
    showVector("drag", position, drag)

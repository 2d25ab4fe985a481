"""A particle falls. Here, y grows downward."""

gravity = 10
mass = 30
timeStep = 0.02
stiffness = 0
damping = 0

positionX = 209
positionY = 100
velocityY = 0


def setup() -> None:
    size(400, 400)


def draw() -> None:
    global positionY, velocityY

    weight = mass * gravity
    forceY = weight

    # Force changes velocity, which moves it.
    accelerationY = forceY / mass
    velocityY += accelerationY * timeStep
    positionY += velocityY * timeStep

    if mousePressed:  # hold the mass still
        positionY = mouseY
        velocityY = 0

    background("#fbf8f1")
    stroke("#30364d")
    strokeWeight(2)
    fill("#ff8a4c")
    circle(positionX, positionY, 32)

"""Damping drains the bounce away."""

gravity = 10
mass = 30
timeStep = 0.28
stiffness = 2
damping = 10

anchorX = 209
anchorY = 181
positionY = 200
velocityY = 0


def setup() -> None:
    size(400, 400)


def draw() -> None:
    global positionY, velocityY

    weight = mass * gravity
    # The more it stretches, the harder it pulls.
    stretchY = positionY - anchorY
    springForceY = -stiffness * stretchY
    # Damping always pushes against the motion.
    dampingForceY = -damping * velocityY
    forceY = weight + springForceY + dampingForceY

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
    coil(anchorX, anchorY, anchorX, positionY)
    fill("#30364d")
    circle(anchorX, anchorY, 10)
    fill("#ff8a4c")
    circle(anchorX, positionY, 32)

"""The same spring, free to move sideways too."""

gravity = 10
mass = 30
timeStep = 0.28
stiffness = 2
damping = 10

anchorX = 209
anchorY = 181
positionX = 150
positionY = 200
velocityX = 0
velocityY = 0


def setup() -> None:
    size(400, 400)


def draw() -> None:
    global positionY, velocityY
    global positionX, velocityX

    weight = mass * gravity
    # The more it stretches, the harder it pulls.
    stretchY = positionY - anchorY
    springForceY = -stiffness * stretchY
    # Damping always pushes against the motion.
    dampingForceY = -damping * velocityY
    forceY = weight + springForceY + dampingForceY

    # The same lines again, for x.
    stretchX = positionX - anchorX
    springForceX = -stiffness * stretchX
    dampingForceX = -damping * velocityX
    forceX = springForceX + dampingForceX

    # Force changes velocity, which moves it.
    accelerationY = forceY / mass
    velocityY += accelerationY * timeStep
    positionY += velocityY * timeStep
    accelerationX = forceX / mass
    velocityX += accelerationX * timeStep
    positionX += velocityX * timeStep

    if mousePressed:  # hold the mass still
        positionY = mouseY
        velocityY = 0
        positionX = mouseX
        velocityX = 0

    background("#fbf8f1")
    stroke("#30364d")
    strokeWeight(2)
    coil(anchorX, anchorY, positionX, positionY)
    fill("#30364d")
    circle(anchorX, anchorY, 10)
    fill("#ff8a4c")
    circle(positionX, positionY, 32)

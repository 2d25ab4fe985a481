"""Rotate to orbit. Take a dot product to shade."""

timeStep = 0.1
radius = 130
orbitSpeed = 6  # in degrees for each unit of time
spinSpeed = 20

sun = PVector(200, 200)
outward = PVector(1, 0)  # from sun to planet
normal = PVector(-1, 0)  # up from a town on it


def setup() -> None:
    size(400, 400)


def draw() -> None:
    # Rotating a vector never changes its length.
    outward.rotate(radians(orbitSpeed) * timeStep)
    normal.rotate(radians(spinSpeed) * timeStep)
    if mousePressed:
        mouse = PVector(mouseX, mouseY)
        outward.setHeading((mouse - sun).heading())

    planet = sun + outward * radius
    light = -outward  # the way to the sun
    daylight = shade(normal, light)

    drawSky(daylight)
    drawPlanet(planet, light)
    town = planet + normal * 34
    stroke("#2b7de0")
    showVector("outward", sun, outward * 42)
    stroke("#9450cc")
    showVector("light", town, light * 34)
    stroke("#1a9a5f")
    showVector("normal", town, normal * 34)
    fill("#1a9a5f")
    circle(town.x, town.y, 6)


def shade(facing: PVector, light: PVector) -> float:
    """1 facing the light, 0 side on or away."""
    return max(0, facing.dot(light))


def drawPlanet(planet: PVector, light: PVector) -> None:
    fill("#30364d")
    circle(planet.x, planet.y, 68)
    fill("#ffc999")
    for x in range(-30, 31, 5):  # lit dots are big
        for y in range(-30, 31, 5):
            if mag(x, y) < 32:
                z = sqrt(32**2 - x**2 - y**2)
                facing = PVector(x, y, z) / 32
                dot = 7 * shade(facing, light)
                circle(planet.x + x, planet.y + y, dot)


def drawSky(daylight: float) -> None:
    background("#fbf8f1")
    fill("#30364d")
    textSize(13)
    textAlign(LEFT, CENTER)
    text("Drag to move the planet.", 12, 18)
    text(f"Daylight in the town: {daylight:.2f}", 12, 382)
    noFill()
    strokeWeight(2)
    stroke("#30364d", 40)
    circle(sun.x, sun.y, radius * 2)
    noStroke()
    fill("#ff8a4c")
    circle(sun.x, sun.y, 44)

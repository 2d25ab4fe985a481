"""A small course of the tests' own, so that they do not depend on the lessons' wording."""

SPRING = """\
gravity = 10
mass = 30
timeStep = 0.28
stiffness = 2
damping = 10
positionY = 200
velocityY = 0

def setup():
    size(40, 400)

def draw():
    global positionY, velocityY
    force = mass * gravity - stiffness * (positionY - 181) - damping * velocityY
    velocityY += force / mass * timeStep
    positionY += velocityY * timeStep
    background(255)
    circle(20, positionY, 10)
"""
LESSONS = """\
springlab = 1

[[lesson]]
id = "spring"
title = "A spring"
sketch = "sketches/spring.py"
sliders = { mass = { min = 1, max = 200, log = true } }

[[lesson.challenge]]
id = "rest"
text = "Rest at 281."
hint = "Stiffer."
may_change = ["stiffness"]
frames = 300
check = [{ measure = "rest", of = "positionY", near = 281, say = "It rests at {value}." }]

[[lesson]]
id = "other"
title = "Another"
sketch = "sketches/other.py"
"""


def write_sample(root):
    (root / "sketches").mkdir(parents=True)
    (root / "lessons.toml").write_bytes(LESSONS.encode())
    for name in ("spring.py", "other.py"):
        (root / "sketches" / name).write_bytes(SPRING.encode())
    return root

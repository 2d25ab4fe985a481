"""One circle"""


def draw():
    background(255)
    circle(200 + 100 * sin(frameCount * 0.05), 200, 50)

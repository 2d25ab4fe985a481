"""A recursive tree of 1,023 thick branches"""


def branch(depth):
    length = 130 * 0.75 ** (10 - depth)
    strokeWeight(depth)
    line(0, 0, 0, -length)
    if depth > 1:
        for side in (-1, 1):
            pushMatrix()
            translate(0, -length)
            rotate(side * (0.45 + 0.1 * sin(frameCount * 0.05)))
            branch(depth - 1)
            popMatrix()


def draw():
    background(255)
    stroke(70, 40, 20)
    translate(400, 600)
    branch(10)

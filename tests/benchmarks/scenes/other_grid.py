"""A grid of 4,800 coloured cells"""


def draw():
    stroke(255)
    for x in range(0, 800, 10):
        for y in range(0, 600, 10):
            fill((x + frameCount) % 256, y % 256, 160)
            rect(x, y, 10, 10)

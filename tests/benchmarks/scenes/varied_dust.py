"""8,000 points of one pixel"""


def draw():
    background(255)
    stroke(0)
    for i in range(8000):
        angle = i * 2.4 + frameCount * 0.01
        point(400 + i * 0.048 * cos(angle), 300 + i * 0.036 * sin(angle))

"""3,000 small rectangles"""


def draw():
    background(255)
    noStroke()
    for i in range(3000):
        t = i * 1.37 + frameCount * 0.031
        fill(i % 256, 128 + 127 * sin(t), (i + frameCount) % 256)
        rect((i * 37.3 + frameCount * 0.7) % 800, (i * 17.7) % 600, 9 + 6 * sin(t), 9 + 6 * cos(t))

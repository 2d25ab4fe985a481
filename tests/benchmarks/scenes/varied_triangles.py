"""1,000 translucent triangles"""


def draw():
    background(255)
    noStroke()
    for i in range(1000):
        t = i * 1.37 + frameCount * 0.031
        x, y = (i * 37.3 + frameCount * 0.7) % 800, (i * 17.7) % 600
        fill(128 + 127 * sin(t), i % 256, 180, 120)
        triangle(x, y, x + 50 * cos(t), y + 50 * sin(t), x - 40 * sin(t * 1.1), y + 40 * cos(t))

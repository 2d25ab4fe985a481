"""4,000 short thin lines"""


def draw():
    background(255)
    stroke(0, 120)
    for i in range(4000):
        t = i * 0.77 + frameCount * 0.023
        x, y = (i * 61.3) % 800, (i * 23.9) % 600
        line(x, y, x + 12 * cos(t), y + 12 * sin(t))

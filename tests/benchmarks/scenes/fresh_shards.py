"""tumbling quads"""

count = 700


def draw():
    background(250)
    stroke(60)
    for i in range(count):
        phase = i * 2.13 + frameCount * 0.04
        x = i * 71.9 % 800
        y = (i * 33.1 + frameCount) % 600
        dx = 22 * cos(phase)
        dy = 22 * sin(phase * 0.7)
        fill(i * 7 % 256, 170, 210)
        quad(x + dx, y + dy, x - dy * 0.5, y + dx * 0.5, x - dx, y - dy, x + dy, y - dx)

"""1,000 thick translucent lines"""


def draw():
    background(255)
    for i in range(1000):
        t = i * 1.37 + frameCount * 0.031
        x, y = (i * 37.3 + frameCount * 0.7) % 800, (i * 17.7) % 600
        stroke(i % 256, 90, 128 + 127 * sin(t), 140)
        strokeWeight(5 + 3 * sin(t * 1.9))
        line(x, y, x + 50 * cos(t), y + 50 * sin(t * 1.3))

"""600 slices of pie"""


def draw():
    background(250)
    noStroke()
    for i in range(600):
        t = i * 0.91 + frameCount * 0.027
        across = 40 + 25 * sin(t * 0.7)
        fill(i % 256, 140 + 100 * cos(t), 90, 200)
        arc((i * 53.7) % 800, (i * 29.3) % 600, across, across, t, t + 2.5 + 2 * sin(t * 1.1))

"""150 long Béziers"""


def draw():
    background(255)
    noFill()
    for i in range(150):
        t = i * 1.37 + frameCount * 0.031
        x, y = (i * 37.3 + frameCount * 0.7) % 600, (i * 17.7) % 600
        stroke(i, 128 + 127 * sin(t), 160)
        strokeWeight(2.5 + 1.5 * cos(t))
        bezier(x, y, x + 90, y + 120 * sin(t), x + 110, y + 120 * cos(t), x + 200, y + 40 * sin(t))

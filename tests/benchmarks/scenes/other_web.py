"""300 long translucent lines"""


def draw():
    background(255)
    stroke(20, 60, 140, 70)
    for i in range(300):
        a, b = i * TWO_PI / 300, i * (2 + frameCount * 0.01) * TWO_PI / 300
        line(400 + 290 * cos(a), 300 + 290 * sin(a), 400 + 290 * cos(b), 300 + 290 * sin(b))

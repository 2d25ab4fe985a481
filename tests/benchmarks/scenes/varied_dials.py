"""300 dials of open arcs"""


def draw():
    background(25)
    noFill()
    strokeWeight(5)
    for i in range(300):
        t = i * 0.77 + frameCount * 0.023
        stroke(80 + i % 170, 200, 255 - i % 200)
        arc(20 + i % 20 * 40, 20 + i // 20 * 40, 30, 30, t, t + 3 + 2.5 * sin(t * 1.4))

"""120 large translucent discs that leave trails"""


def draw():
    noStroke()
    fill(0, 30)
    rect(0, 0, 800, 600)
    for i in range(120):
        t = i * 0.91 + frameCount * 0.027
        fill(128 + 127 * sin(t), 60 + i, 255 - i, 25)
        circle(400 + 300 * sin(t * 0.61), 300 + 220 * cos(t * 0.83), 200 + 120 * sin(t * 1.3))

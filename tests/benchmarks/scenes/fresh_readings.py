"""moving balls, each with its speed as a label"""

count = 150


def draw():
    background(245)
    noStroke()
    textSize(12)
    for i in range(count):
        phase = i * 2.13 + frameCount * 0.04
        x = 400 + 360 * sin(phase * 0.31)
        y = 300 + 270 * cos(phase * 0.47)
        fill(70, 130, 200)
        circle(x, y, 14)
        fill(30)
        text(f"{30 * cos(phase):.1f} m/s", x + 10, y + 4)

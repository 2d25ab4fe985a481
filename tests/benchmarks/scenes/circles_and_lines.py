"""1,000 stroked circles with lines"""


def draw():
    background(255)
    stroke(40)
    fill(90, 160, 230)
    for i in range(1000):
        x, y = (i * 37.3 + frameCount) % 800, (i * 17.7) % 600
        line(x, y, x + 30 * cos(i), y + 30 * sin(i))
        circle(x, y, 16)

"""translucent bars of a chart"""

count = 600


def draw():
    background(255)
    noStroke()
    for i in range(count):
        height = 70 + 60 * sin(i * 0.21 + frameCount * 0.05)
        fill(40, 100 + height, 200, 170)
        rect(i * 5.3 % 795, 150 + i // 150 % 4 * 148, 4, -height)

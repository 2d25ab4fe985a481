"""1,000 outlined bubbles in HSB colours"""


def draw():
    colorMode(HSB, 360, 100, 100, 100)
    background(0, 0, 100)
    for i in range(1000):
        t = i * 1.37 + frameCount * 0.031
        stroke(t * 40 % 360, 80, 50)
        fill(t * 40 % 360, 70, 95, 50 + 30 * sin(t))
        circle((i * 37.3 + frameCount * 0.7) % 800, (i * 17.7) % 600, 24 + 18 * sin(t * 1.3))

"""2,000 points of all weights"""


def draw():
    background(10, 20, 40)
    for i in range(2000):
        t = i * 0.91 + frameCount * 0.027
        stroke(255, 150 + 100 * sin(t))
        strokeWeight(4 + 3 * sin(t * 0.37))
        point((i * 53.7 + 20 * sin(t)) % 800, (i * 29.3 + frameCount * (1 + i % 5 / 4)) % 600)

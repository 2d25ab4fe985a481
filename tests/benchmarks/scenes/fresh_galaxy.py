"""coloured points of a galaxy"""

count = 2500


def draw():
    background(5, 5, 20)
    strokeWeight(2)
    for i in range(count):
        radius = 10 + i * 7.3 % 290
        angle = i * 0.61 + frameCount * 3 / radius
        stroke(255 - radius * 0.6, 200, 110 + radius * 0.5)
        point(400 + 1.3 * radius * cos(angle), 300 + radius * sin(angle))

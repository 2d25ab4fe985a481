"""vertices of one long path"""

count = 2500


def draw():
    background(15)
    noFill()
    stroke(120, 220, 255)
    beginShape()
    for i in range(count):
        angle = i * 0.04
        loop = angle * 3.71 + frameCount * 0.02
        vertex(400 + 190 * cos(angle) + 95 * cos(loop), 300 + 190 * sin(angle) - 95 * sin(loop))
    endShape()

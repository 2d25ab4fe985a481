"""Eight graphs of 800 vertices"""


def draw():
    background(255)
    noFill()
    strokeWeight(2)
    for row in range(8):
        stroke(row * 30, 100, 220 - row * 20)
        beginShape()
        for x in range(800):
            vertex(x, 40 + row * 72 + 30 * sin(x * (0.02 + row * 0.01) + frameCount * 0.05))
        endShape()

"""60 waves of 40 curve vertices"""


def draw():
    background(255)
    noFill()
    for row in range(60):
        stroke(30, row * 4, 200 - row * 2, 180)
        strokeWeight(1.5 + sin(row + frameCount * 0.02))
        beginShape()
        for i in range(40):
            height = 25 * sin(i * 0.6 + row * 0.3 + frameCount * 0.04) * cos(i * 0.13 + row)
            curveVertex(i * 22 - 25, row * 10 + height)
        endShape()

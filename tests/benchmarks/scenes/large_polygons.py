"""20 large polygons of 100 vertices"""


def draw():
    background(255)
    stroke(40)
    for shape in range(20):
        fill(shape * 12, 140, 200)
        beginShape()
        for i in range(100):
            angle = i * TWO_PI / 100
            radius = 200 + 50 * sin(5 * angle + shape + frameCount * 0.05)
            vertex(250 + shape * 15 + radius * cos(angle), 300 + radius * sin(angle))
        endShape(CLOSE)

"""300 outlined stars, from vertices"""


def draw():
    background(20, 20, 50)
    for i in range(300):
        t = i * 0.91 + frameCount * 0.027
        x, y, points = (i * 53.7 + frameCount * 0.4) % 800, (i * 29.3) % 600, 5 + i % 4
        fill(255, 180 + 70 * sin(t), i % 200)
        stroke(255, 120 + i % 100, 0)
        beginShape()
        for corner in range(2 * points):
            radius = (20 + 10 * sin(t * 1.3)) / (1 + corner % 2)
            angle = t + corner * PI / points
            vertex(x + radius * cos(angle), y + radius * sin(angle))
        endShape(CLOSE)

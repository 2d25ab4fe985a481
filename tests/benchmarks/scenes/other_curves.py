"""100 thick curves, arcs and rounded boxes"""


def draw():
    background(255)
    stroke(40, 90, 60)
    strokeWeight(4)
    for i in range(100):
        x, y = (i * 73.3 + frameCount) % 700, (i * 37.7) % 500
        noFill()
        bezier(x, y, x + 120, y, x - 20, y + 100, x + 100, y + 100)
        fill(250, 220, 120)
        arc(x, y, 50, 50, 0.5, 5.5, PIE)
        rect(x + 40, y + 40, 60, 30, 8)

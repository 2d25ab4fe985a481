"""1,000 rotated rectangles"""


def draw():
    background(255)
    stroke(40)
    fill(240, 170, 60)
    for i in range(1000):
        pushMatrix()
        translate((i * 37.3) % 800, (i * 17.7) % 600)
        rotate(i + frameCount * 0.02)
        rect(-15, -8, 30, 16)
        popMatrix()

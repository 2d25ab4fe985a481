"""500 turning triangles"""


def draw():
    background(255)
    stroke(40)
    fill(170, 200, 230)
    for i in range(500):
        pushMatrix()
        translate((i * 37.3 + frameCount) % 800, (i * 17.7) % 600)
        rotate(i + frameCount * 0.03)
        triangle(0, -12, -6, 12, 6, 12)
        popMatrix()

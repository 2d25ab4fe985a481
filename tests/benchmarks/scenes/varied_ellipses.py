"""1,000 turned, outlined ellipses"""


def draw():
    background(255)
    stroke(40)
    for i in range(1000):
        t = i * 1.37 + frameCount * 0.031
        pushMatrix()
        translate((i * 37.3 + frameCount * 0.7) % 800, (i * 17.7) % 600)
        rotate(t)
        fill(128 + 127 * sin(t), i % 256, 128 + 127 * cos(t * 1.7))
        ellipse(0, 0, 30 + 18 * sin(t * 2.3), 16 + 9 * cos(t * 0.9))
        popMatrix()

"""1,000 spinning rectangles, no two alike"""


def draw():
    background(255)
    noStroke()
    for i in range(1000):
        pushMatrix()
        translate((i * 37.3) % 800, (i * 17.7 + frameCount) % 600)
        rotate(i + frameCount * 0.05)
        fill(i % 256, i * 7 % 256, i * 13 % 256)
        rect(0, 0, 8 + i % 23, 5 + i % 17)
        popMatrix()

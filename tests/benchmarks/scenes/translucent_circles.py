"""1,000 translucent circles of mixed sizes"""


def draw():
    background(255)
    noStroke()
    for i in range(1000):
        fill(i % 256, 120, 255 - i % 200, 100)
        circle((i * 37.3 + frameCount) % 800, (i * 17.7) % 600, 8 + i % 45)

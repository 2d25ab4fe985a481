"""pictures of changing size"""

count = 300
sprite = loadImage("sprite.png")


def draw():
    background(20, 60, 90)
    for i in range(count):
        side = 36 + 22 * sin(i * 2.13 + frameCount * 0.04)
        image(sprite, (i * 71.9 + frameCount * 1.3) % 800, i * 33.1 % 560, side, side * 0.8)

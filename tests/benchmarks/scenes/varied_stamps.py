"""800 copies of a picture at its own size"""

sprite = loadImage("sprite.png")


def draw():
    background(30)
    for i in range(800):
        image(sprite, (i * 61.3 + frameCount * 0.9) % 780, (i * 23.9 + frameCount * 0.4) % 580)

"""400 sprites, each scaled and turned"""

sprite = loadImage("sprite.png")


def draw():
    background(220, 235, 250)
    imageMode(CENTER)
    for i in range(400):
        t = i * 0.77 + frameCount * 0.023
        pushMatrix()
        translate((i * 61.3 + frameCount * 0.9) % 800, (i * 23.9) % 600)
        rotate(t)
        image(sprite, 0, 0, 40 + 15 * sin(t), 40 + 15 * sin(t))
        popMatrix()

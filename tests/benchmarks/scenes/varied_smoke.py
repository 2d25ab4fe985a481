"""300 fading puffs, from a tinted picture"""

sprite = loadImage("sprite.png")


def draw():
    background(0)
    for i in range(300):
        age = (i * 7 + frameCount) % 200
        tint(255, 255 - age)
        image(sprite, 380 + age * sin(i), 520 - age * 2.5, 20 + age * 0.3, 20 + age * 0.3)

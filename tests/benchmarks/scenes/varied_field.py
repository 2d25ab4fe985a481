"""A field of 1,200 needles, coloured between two colours"""


def draw():
    background(255)
    cold, hot = color(30, 80, 220), color(240, 60, 30)
    for x in range(10, 800, 20):
        for y in range(10, 600, 20):
            angle = x / 130 + y / 90 + frameCount * 0.03
            strength = 0.5 + 0.5 * sin(angle * 1.7)
            stroke(lerpColor(cold, hot, strength))
            strokeWeight(1 + 2 * strength)
            line(x, y, x + 16 * cos(angle), y + 16 * sin(angle))

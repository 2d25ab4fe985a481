"""pendulums, of a rod and a bob"""

count = 400


def draw():
    background(255)
    stroke(50)
    strokeWeight(2)
    for i in range(count):
        x = i * 71.9 % 800
        y = i * 33.1 % 520
        angle = 0.9 * sin(frameCount * (0.03 + i % 17 * 0.002))
        bobX = x + 70 * sin(angle)
        bobY = y + 70 * cos(angle)
        line(x, y, bobX, bobY)
        fill(230, 90 + i % 140, 60)
        circle(bobX, bobY, 16 + i % 12)

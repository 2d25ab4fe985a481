"""curved blades of grass"""

count = 500


def draw():
    background(225, 240, 255)
    noFill()
    for i in range(count):
        x = i * 71.9 % 800
        y = 150 + i * 33.1 % 450
        sway = 30 * sin(x * 0.02 + frameCount * 0.05)
        stroke(30, 110 + i % 110, 40)
        strokeWeight(1 + i % 3)
        bezier(x, y, x, y - 40, x + sway * 0.4, y - 80, x + sway, y - 110)

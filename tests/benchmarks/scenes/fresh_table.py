"""changing numbers in a table"""

count = 240


def draw():
    background(255)
    textSize(15)
    textAlign(RIGHT)
    for i in range(count):
        value = 1000 * sin(i * 0.83 + frameCount * 0.02)
        fill(200 if value < 0 else 0, 0, 0)
        text(round(value), 70 + i % 10 * 78, 20 + (i // 10 * 24.5) % 580)

"""200 rounded cards with centred labels"""


def draw():
    background(240)
    rectMode(CENTER)
    textAlign(CENTER, CENTER)
    for i in range(200):
        t = i * 0.91 + frameCount * 0.027
        x, y = (i * 53.7 + frameCount * 0.4) % 800, (i * 29.3) % 600
        stroke(60)
        fill(200 + 50 * sin(t), 150 + i % 100, 220)
        rect(x, y, 70 + 15 * sin(t * 1.3), 32 + 6 * cos(t), 8)
        fill(20)
        textSize(13)
        text(f"ball {int(t * 40)}", x, y)

"""3,000 points under a fading rectangle"""


def draw():
    noStroke()
    fill(0, 20)
    rect(0, 0, 800, 600)
    stroke(255, 220, 120)
    strokeWeight(3)
    for i in range(3000):
        point(400 + 380 * sin(i * 1.1 + frameCount * 0.01), 300 + 280 * cos(i * 0.37))

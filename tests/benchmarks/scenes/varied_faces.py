"""200 faces, each scaled and turned"""


def draw():
    background(200, 230, 255)
    for i in range(200):
        t = i * 0.91 + frameCount * 0.027
        push()
        translate((i * 53.7 + frameCount * 0.4) % 800, (i * 29.3) % 600)
        rotate(0.5 * sin(t))
        scale(0.6 + 0.3 * sin(t * 1.7))
        strokeWeight(2)
        fill(255, 200 + 40 * cos(t), i % 150)
        ellipse(0, 0, 80, 70)
        fill(255)
        circle(-15, -10, 18)
        circle(15, -10, 18)
        line(0, -3, 0, 8)
        noFill()
        arc(0, 10, 40, 25, 0.2, PI - 0.2)
        pop()

"""outlined arcs of all sizes"""

count = 250


def draw():
    background(255)
    for i in range(count):
        phase = i * 2.13 + frameCount * 0.04
        across = 70 + 45 * sin(phase * 0.6)
        strokeWeight(2 + i % 3)
        stroke(i * 5 % 256, 80, 160)
        fill(255, 230, i * 3 % 256, 110)
        arc(i * 71.9 % 800, i * 33.1 % 600, across, across * 0.8, phase, phase + 3.5, CHORD)

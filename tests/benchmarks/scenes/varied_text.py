"""200 numbers in five sizes and many colours"""


def draw():
    background(255)
    for i in range(200):
        t = i * 1.37 + frameCount * 0.031
        fill(i, 60, 128 + 127 * sin(t))
        textSize(12 + i % 5 * 4)
        text(f"{t * 7:.2f}", (i * 37.3 + frameCount * 0.7) % 760, 20 + (i * 17.7) % 580)

"""Thirty scrolling lines of prose"""

words = "the mass hangs from a spring and swings until damping brings it slowly to rest".split()


def draw():
    background(250)
    fill(20)
    textSize(16)
    for row in range(30):
        first = (row * 3 + frameCount) % 7
        text(" ".join(words[first:] + words[:first]), 20, (row * 20 - frameCount * 0.7) % 600)

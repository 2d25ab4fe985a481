"""30,000 batched segments, none joined"""

import numpy as np

number = np.arange(30000)
x, y = number % 200 * 4, number // 200 * 4


def draw():
    background(255)
    stroke(90, 50, 20)
    angle = x / 90 + y / 70 + frameCount * 0.1
    lines(np.column_stack([x, y, x + 9 * np.cos(angle), y + 9 * np.sin(angle)]))

"""30,000 batched segments (1,500 strands)"""

import numpy as np

strand, step = np.indices((1500, 21))


def draw():
    background(255)
    stroke(90, 50, 20)
    x = 25 + strand / 2 + 12 * np.sin(step * 0.7 + strand + frameCount * 0.1)
    y = 20 + strand % 19 * 20 + step * 9
    polylines(np.dstack([x, y]))

"""300 labels, half of them new each frame"""


def draw():
    background(255)
    fill(30)
    textSize(14)
    for i in range(150):
        x, y = i % 5 * 160, 16 + i // 5 * 20
        text(f"mass {i}", x + frameCount % 5, y)
        text(f"{i * 1000 + frameCount * 1.37:.2f}", x + 70, y)

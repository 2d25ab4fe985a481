"""A rippling mesh of 1,200 quads"""


def corner(column, row):
    ripple = column * 0.4 + row * 0.3 + frameCount * 0.05
    return column * 20 + 6 * sin(ripple), row * 20 + 6 * cos(ripple * 1.3)


def draw():
    background(0)
    stroke(255, 90)
    for column in range(40):
        for row in range(30):
            fill(column * 6, row * 8, 150 + 100 * sin(column + row + frameCount * 0.05))
            top = *corner(column, row), *corner(column + 1, row)
            quad(*top, *corner(column + 1, row + 1), *corner(column, row + 1))

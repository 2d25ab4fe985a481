"""500 PVector particles"""

pull = PVector(0, 0.05)


class Particle:
    def __init__(self, number):
        self.number = number
        self.launch()
        self.life = number % 128 * 2

    def launch(self):
        self.position = PVector(400.0, 150.0)
        self.velocity = PVector(cos(self.number), sin(self.number)) * (1 + self.number % 7 / 3)
        self.life = 255

    def run(self):
        self.velocity += pull
        self.position += self.velocity
        self.life -= 2
        if self.life < 0:
            self.launch()
        stroke(0, self.life)
        fill(127, self.life)
        circle(self.position.x, self.position.y, 12)


particles = [Particle(number) for number in range(500)]


def draw():
    background(255)
    for particle in particles:
        particle.run()

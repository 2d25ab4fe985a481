"""Finds the parts of a simulation in the learner's text, whatever they are called.

It reads the text, and does not run it, as a hint is most wanted when the sketch does not run.

    drawing   the calls that draw, and the scale that they draw to
    particle  the one mass of lessons 1 to 4: its circle, position, velocity and anchor
    forces    the lines that lead to that mass's change of velocity
    chain     the three calls that pull, move and draw each mass of a chain
    springs   the line that uses the stiffness, and the loop over the links that leads to it
    strand    the one call that moves and draws a whole strand

Each raises NotApplicable if the sketch has no such part.
"""

"""The edits for the build steps, in the order of the lessons. Each is named after its step.

    particle   draws the particle, moves it and wipes the canvas
    forces     adds a force to the learner's sum, or mends the lines that lead to it
    sideways   copies y to x
    vectors    joins x and y in vectors
    functions  moves lines into functions
    chain      goes from one mass to two, to lists, to loops
    hair       adds a rest length, a curl and a colour
    strand     hangs one strand from the mouse, and puts it in a function
    ponytail   goes from one strand to many

For any step, when its own edits do not pass:

    terms      drops one term, or changes its sign
    rebuild    starts the physics again from one circle
    own_work   finds the learner's own additions, which a rebuild must not lose
    carry_over puts those into the rebuilt sketch

`lesson` reads the lessons' own numbers, colours and formulas from their stages.
"""

"""A sketch's text, in a form that can be read and edited. Nothing here knows about springs.

    formulas    reads one expression: its names, calls, terms and factors
    arithmetic  works out a formula's value
    rewriting   puts new text in place of part of a line
    line        a CodeLine is one statement, with its comments and its block
    program     a Program is the tree of all the lines
    axes        tells a name for x from a name for y
    style       spaces and names new code as the learner does
    draft       a Draft is a Program that can be given constants, variables and functions
    calls       follows values and parameters through the learner's own functions
    arrange     turns old lines into wanted ones, changing as few as it can

A *place* is anything that can be assigned, by its text: `speed`, `self.y` or `position[i]`.
A *row* is one line of the file. A statement with brackets may run over several rows.
"""

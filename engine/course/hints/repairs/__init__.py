"""The repairs that are made around every edit, so that the edits need not think of them.

syntax      before: makes half-typed rows readable
slips       before: mends misspelt names, and constants that are set again in a function
loose_ends  after: drops what has no use any more, and puts `global` and `pass` right
"""

"""Step a line: one frame is run with a record of its lines, and the learner walks through that.

statements.py   what each line of a file assigns and mentions, from its text
variables.py    the values of those names and paths, read without running the learner's code
recorder.py     follows a frame with sys.settrace, and makes a LineStop before each line
place.py        what the window is told of the LineStop that the learner is at
walker.py       moves through the record, paints the canvas that far, and follows edits
"""

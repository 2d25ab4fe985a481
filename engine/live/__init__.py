"""A learner's code at work, with no window and no lessons.

Read messages.py, then run.py for one run, then live_run.py for the one that is on the canvas.
"""

"""Judges a challenge or a build step by running the learner's sketch.

    judge          the way in
    challenges     measures a lesson's sketch against a challenge's goals
    build_steps    picks a build step's check, and makes a verdict of its outcome

A build step's check runs the sketch, and raises a Mistake if it sees one:

    particle, spring, chain, hair    the checks of the motion, with chain_fit
    programming, looks               those of the small steps between
    trial, tracing                   one run, with the check's own constants
    calibration, figures             how to read what the sketch draws

Then its line is looked for:

    axes, misplaced, slips    list the suspects, each with an edit
    diagnosis                 tries the edits, until one passes
"""

"""Loads, steps and reloads a sketch, given the names that it may use. Standard library only.

Read sketch.py first. edits.py holds the rule for what an edit keeps; the rest serve those two.
"""

"""The window. studio.py holds the main loop, and panels/ has one file for each part of it."""

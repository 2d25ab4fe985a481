"""Load, step and reload a sketch. No window and no lessons: start reading at sketch.py."""

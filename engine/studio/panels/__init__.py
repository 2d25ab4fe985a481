"""One file for each part of the window. Each paints itself and declares its controls."""

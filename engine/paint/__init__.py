"""Turns Frames into pixels: each op becomes shapes, which ThorVG paints on another thread.

Start at painter.py. Its Renderer is built up in four files: paths.py, ellipses.py,
primitives.py and renderer.py. It fills a Layer, which a Pipeline has painted.
A transform's six numbers are called a to f throughout, as Matrix explains.
"""

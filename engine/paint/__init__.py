"""Turning Frames into pixels: each op becomes shapes, which ThorVG paints on another thread."""

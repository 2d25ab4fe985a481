"""Turning Frames into pixels: plain pygame drawing at twice the resolution, then averaging."""

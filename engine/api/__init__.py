"""What a sketch can call. An Api records its calls as Frames, which are plain data.

vocabulary.py lists every name, and calls/ checks and records them. To keep the launch quick,
numpy, pygame, Pillow and FreeType are imported only by the calls that need them.
"""

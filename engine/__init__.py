"""springlab: Processing-style spring lessons in Python."""

__version__ = "0.1.0"

"""The window. Start reading at studio.py, the main loop."""

"""The command line: main.py reads it, and each other file performs a group of commands."""

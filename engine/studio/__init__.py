"""The window. Start reading at studio.py, the main loop.

Each folder imports only from those above it in this list, and the loose files from any of them:

    ui/           the toolkit: pen, theme, widgets, and the controls that take input
    editor/       the code editor, which holds the sketch's text and tweaks
    instruments/  plots, arrows over the canvas, and the lab
    state/        what is open (`Session`, `Workspace`), and the commands that change it
    panels/       a function to paint each part of the window; its docstring says how to add one

    sdl.py        makes the calls of SDL that pygame lacks
    desktop.py    says how much of the screen a window may take
    window.py     opens the operating system's window
    closing.py    closes it in the usual way when the terminal is closed
    keyboard.py   makes key events alike on every keyboard, and repeats a held key
    layout.py     says which panel goes where
    screen.py     paints the panels into the window: all of them, or those that have changed
    router.py     gives each event to a control, a command or the sketch
    studio.py     the main loop

Input changes the state, and the panels are then painted from it. The sketch runs in a process of
its own: the `Session` sends it requests, and keeps its latest `Report` for the panels to read.
"""

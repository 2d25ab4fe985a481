"""The panels. Each is one function that paints one part of the window.

To add a panel, here one that shows the frame number beside a button (paths start at engine/studio):

1. Write its function, in a new file of this folder, `panels/counter.py`:

       from pygame import FRect

       from engine.studio.state.workspace import Workspace
       from engine.studio.ui.cutting import cut_left
       from engine.studio.ui.widgets import Widgets


       def paint_counter(ui: Widgets, workspace: Workspace, rect: FRect) -> None:
           ui.card(rect)
           session = workspace.session
           room = rect.inflate(-12, -12)
           ui.button("counter reset", cut_left(room, 66, gap=8), "Reset", session.rerun)
           ui.pen.text(f"Frame {session.report.timeline.frame}", room.midleft, ui.theme.text)

2. In `layout.py`, import the function, and add two lines to `lay_out`. One cuts the panel's
   rectangle off `side`, or off `room`. The other is its entry in the result, before "menu":

       counter = cut_bottom(side, 44, GAP)
       ...
       "counter": Panel(paint_counter, counter),

   The stage gets what is left of `room`. So a height that is cut off that must also be taken off
   in `_code_width`, and changes the sizes that tests/studio expects of the stage.

3. Every panel is painted again after a click or a key. If yours shows something that changes as the
   sketch plays, as this one does, its entry must also say what, and how often it may be painted:

       "counter": Panel(paint_counter, counter, lambda report: report.timeline, READING_SECONDS),

4. Look at it. With no display, this saves a picture of the window:

       SDL_VIDEODRIVER=dummy python -m tests.screenshot window.png

   Any further words are items of the Menu to choose first. Tests drive the window in the same way,
   with `Driver` from tests/studio/driver.py. Then run `python -m pytest tests/studio`.

That is all: clicks, tips, Tab and F6 reach whatever the function has painted with `ui`.

- Painting only reads. Things are changed by a control's action, such as `session.rerun` above.
- A control's key, such as "counter reset", must differ from all others on the screen.
- A panel keeps nothing from one painting to the next. Keep its state in `state/workspace.py`.
- `ui.command_button` paints a button for one of the commands in `state/commands.py`, such as
  "undo tweaks". `with ui.scrolling(...)` holds a list that may grow. `ui/widgets.py` has the rest.
- To hide a panel, give it an empty `FRect()`, as `lay_out` does for the code. To switch it on and
  off, add a flag to `Workspace`, and a command to `state/commands.py` that switches it. Put the
  command's name in `MAIN_MENU`, in `panels/menus.py`, and any shortcut in docs/window.md.
- A dialog is no panel of its own, but a function and an entry of `DIALOGS`, in `panels/dialogs.py`.
"""

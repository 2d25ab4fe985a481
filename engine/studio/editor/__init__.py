"""The code editor. `editor.Editor` is its state, and `panel.paint_code` its picture."""

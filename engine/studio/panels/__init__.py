"""Each panel paints one part of the window, from the last report and the window's own state."""

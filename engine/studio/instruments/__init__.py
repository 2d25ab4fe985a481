"""The instruments as the window shows them: overlays, the plot, energy bars and the lab."""

"""The `Springs` solver: networks of points and springs, on numpy."""

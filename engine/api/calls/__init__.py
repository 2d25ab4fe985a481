"""The calls that a sketch makes, in groups. They check their arguments and record ops."""

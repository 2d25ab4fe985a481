"""Lessons, the learner's folder, progress and challenge checks. No window."""

"""A sketch's files: their numbers, their use of names, and their code under any tweaks."""

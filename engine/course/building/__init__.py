"""The build steps, in which the learner writes a simulation of their own."""

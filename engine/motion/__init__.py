"""What a run's numbers say: measures, forces, energy, the fitted law and blow-ups. No lessons."""

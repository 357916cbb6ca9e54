"""Scripted players who play a whole game on the simulated units."""

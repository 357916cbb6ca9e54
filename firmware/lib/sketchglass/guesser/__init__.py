"""Guesses what a drawing shows. It is given the ink and nothing else."""

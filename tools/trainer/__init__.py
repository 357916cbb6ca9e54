"""The parts of train_guesser.py."""

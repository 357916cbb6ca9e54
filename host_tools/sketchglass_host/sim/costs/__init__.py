"""A model of the time and memory that firmware takes on the board, with garbage collection."""

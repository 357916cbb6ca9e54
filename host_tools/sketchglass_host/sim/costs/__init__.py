"""What firmware costs on the board: its Python, its allocations and their collection."""

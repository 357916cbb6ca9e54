"""The three cases, in build123d, with every bought part as an envelope inside them."""

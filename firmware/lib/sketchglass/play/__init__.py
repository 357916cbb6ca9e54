"""An evening at the table: actions go in, views come out. No pixels, pins or radio."""

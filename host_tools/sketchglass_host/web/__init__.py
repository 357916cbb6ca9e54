"""Code shared by the simulator's pages and the party's: serving, access checks and styles."""

"""What all games share: menus, dealing, the clock, undo and saving. It uses no hardware."""

"""What a simulated table unit has stored by itself."""

from sketchglass.store.gallery import read_gallery
from sketchglass_host.usb.shelf import SHELF_FILE, games_on, shelf_of


def stored_games(unit):
    games = games_on(shelf_of((unit.drive / SHELF_FILE).read_bytes()))
    return [read_gallery(data) for data in games.values()]


def stored_drawings(unit):
    return [entry for game in stored_games(unit) for entry in game if entry.drawing.size]

"""Decks and games under way, for tests of `play`."""

from sketchglass_host.decks import Term, build_deck
from support.evening import Table

CATEGORIES = ("P", "O", "A", "D", "AP")
LEVELS = ("easy", "medium", "hard")


def plain_deck(count=200, name="Plain", word="word"):
    return build_deck(name, [f"{word} {number}" for number in range(count)])


def sorted_deck(each=30):
    """Every term names its own category and difficulty."""
    return build_deck(
        "Sorted",
        [
            Term(f"{category} {level} {number}", category, level)
            for category in CATEGORIES
            for level in LEVELS
            for number in range(each)
        ],
    )


def forehead(players=4, decks=None, **options):
    """At the first word, with the first seat drawing."""
    table = Table(decks or [plain_deck()], **options)
    table.press("forehead")
    table.press("players", players)
    table.press("more", "first")
    table.press("begin")
    return table


def teams(people=4, count=2, decks=None, triangles=0, **options):
    """At the opening roll."""
    table = Table(decks or [sorted_deck()], **options)
    table.kit.settings["people"], table.kit.settings["teams"] = people, count
    table.kit.settings["triangles"] = triangles
    table.press("teams")
    table.press("begin")
    return table


def read_all(table):
    """In an All Play, each picturist in turn."""
    word = table.read()
    while table.view.reader_waits:
        table.read()
    return word


def draw(table, ms=3000):
    """Reads the word, draws for a while and stops the clock. Returns the word."""
    word = read_all(table)
    table.press("start")
    table.wait(ms)
    if table.view.screen == "clock":
        table.press("stop")
    return word


def totals(table):
    return [row.total for row in table.view.standings]

"""`--board` and `--pads`, for the commands that simulate units."""

import click

from sketchglass.boards.descriptions import DESCRIPTIONS
from sketchglass.store.pairing import MOST_PADS

_BOARDS = click.Choice([each.key for each in DESCRIPTIONS if each.kind == "pad"])

board_option = click.option(
    "--board",
    type=_BOARDS,
    default=_BOARDS.choices[0],
    show_default=True,
    help="What the pad and the LCD table unit are made of.",
)
pad_board_option = click.option("--pad-board", type=_BOARDS, help="Another board for the pad.")
pads_option = click.option(
    "--pads", type=click.IntRange(1, MOST_PADS), metavar="N", help="How many pads the kit has."
)

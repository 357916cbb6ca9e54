"""`sketchglass guess`."""

from pathlib import Path

import click

from sketchglass_host.cli.output import json_option, print_json
from sketchglass_host.printable import printable

SHOWN = 5


@click.command("guess")
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@json_option
def command(file: Path, as_json: bool) -> None:
    """Let the table unit's guesser name the drawings in FILE.

    FILE has one drawing a line, as Quick, Draw! keeps them: {"drawing": [[xs, ys], ...]}.
    """
    from sketchglass.guesser import words
    from sketchglass_host.demo.strokes import read_sketches
    from sketchglass_host.guessing import load_model, ranked

    sketches = read_sketches(file)
    model = load_model()
    known = [words.name(word) for word in range(words.COUNT)]
    guesses = [[known[word] for word in ranked(model, sketch)[:SHOWN]] for sketch in sketches]
    if as_json:
        print_json({"words": known, "guesses": guesses})
        return
    for number, (sketch, best) in enumerate(zip(sketches, guesses, strict=True), 1):
        note = " (not one of its words)" if sketch.word and sketch.word not in known else ""
        click.echo(f"{printable(sketch.word) or number}{note}: {', '.join(best)}")

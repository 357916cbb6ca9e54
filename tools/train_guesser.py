"""Trains the guesser of Beat the Glass from Quick, Draw! data. See docs/maintainers/guesser.md."""

import os

# One thread sums in one order, so the same data and seed give the same file on one machine.
os.environ["OPENBLAS_NUM_THREADS"] = os.environ["VECLIB_MAXIMUM_THREADS"] = "1"

import struct
from binascii import crc32
from collections.abc import Sequence
from pathlib import Path

import click
import numpy as np
from trainer import corpus, ink, scoring
from trainer.network import Network

from sketchglass.guesser import words
from sketchglass.guesser.model import HEADER, LAYER, MAGIC
from sketchglass.guesser.sight import DIRECTIONS, PIECES
from sketchglass_host.errors import UserError
from sketchglass_host.guessing import MODEL_PATH

# Window, stride and outputs. The last output is for scribbles.
SHAPES = ((4, 2, 32), (2, 2, 64), (2, 1, 72), (2, 1, 140), (1, 1, words.COUNT + 1))
BATCH = 256
RATE = 0.02
SCRIBBLE_SHARE = 0.03
_CACHE_SIZED = 32


def train(examples: Sequence[corpus.Example], steps: int, seed: int) -> Network:
    rng = np.random.default_rng(seed)
    number = {words.name(word): word for word in range(words.COUNT)}
    # Recorded strokes are what the pad gives, so they come up twice as often as traced ones.
    examples = [*examples, *(example for example in examples if not example.traced)]
    scribbles = [ink.scribble(rng) for _ in range(int(len(examples) * SCRIBBLE_SHARE))]
    drawings = [example.strokes for example in examples] + scribbles
    rows, begins = map(np.array, zip(*map(ink.cut, drawings), strict=True))
    labels = np.array([number[e.word] for e in examples] + [words.COUNT] * len(scribbles))
    # Tracing joins lines that the player drew apart.
    lifts = np.array([0.012 if e.traced else 0.002 for e in examples] + [0] * len(scribbles))
    network = Network(SHAPES, DIRECTIONS, rng)
    for step in range(steps):
        batch = rng.integers(len(labels), size=BATCH)
        lifted = begins[batch] | (rng.random((BATCH, PIECES)) < lifts[batch, None])
        pieces = ink.varied(ink.Pieces(*rows[batch].swapaxes(0, 1)), lifted, rng)
        grids = [
            ink.grids(ink.Pieces(*(part[first : first + _CACHE_SIZED] for part in pieces)))
            for first in range(0, BATCH, _CACHE_SIZED)
        ]
        rate = RATE * min(1, (step + 1) / 20, (1 - step / steps) / 0.7)
        network.learn(np.concatenate(grids), labels[batch], rate)
        if step % 1000 == 0:
            click.echo(f"Step {step} of {steps}", err=True)
    return network


def model_file(network: Network) -> bytes:
    body = b""
    for shape, weights, biases in zip(SHAPES, network.weights, network.biases, strict=True):
        scales = abs(weights).max(axis=0) / 127
        body += struct.pack(LAYER, *shape) + np.array([scales, biases], "<f4").tobytes()
        body += np.rint(weights / scales).astype(np.int8).T.tobytes()
    return struct.pack(HEADER, MAGIC, crc32(body), words.names_checksum(), len(SHAPES)) + body


@click.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--out", type=click.Path(dir_okay=False, path_type=Path), default=MODEL_PATH)
@click.option("--steps", type=click.IntRange(1), default=5000, show_default=True)
@click.option("--seed", type=click.IntRange(0), default=0, show_default=True)
@click.option("--most", type=click.IntRange(12), default=1000, help="Drawings a word.")
@click.option("--validate", is_flag=True, help="Hold out the validation split, and score on that.")
@click.option("--score-only", is_flag=True, help="Score the model that --out names.")
def main(
    folder: Path, out: Path, steps: int, seed: int, most: int, validate: bool, score_only: bool
) -> None:
    """Train the guesser on the .ndjson files in FOLDER, and score it on drawings held out."""
    known = [words.name(word) for word in range(words.COUNT)]
    held_out = corpus.VALIDATION if validate else corpus.TEST
    learnt = range(held_out.stop, most)
    try:
        recorded = corpus.recorded(folder, [*known, "squiggle"], most)
        squiggles = [example for example in recorded if example.word == "squiggle"]
        recorded = [example for example in recorded if example.word in known]
        if not score_only:
            examples = corpus.to_learn(folder, known, learnt, recorded)
            if missing := sorted(set(known) - {example.word for example in examples}):
                raise UserError(
                    f"{folder} has too few drawings of {len(missing)} words, such as "
                    f"{missing[0]}. Put each word's .ndjson file from Quick, Draw! there."
                )
            click.echo(f"Learning from {len(examples)} drawings", err=True)
            out.write_bytes(model_file(train(examples, steps, seed)))
        tested = [example for example in recorded if example.index in held_out]
        if not tested:
            raise UserError(f"{folder} has no strokes to score the model on.")
        click.echo("\n".join(scoring.report(out, tested, squiggles)))
    except (UserError, OSError) as error:
        raise click.ClickException(str(error)) from error


if __name__ == "__main__":
    main()

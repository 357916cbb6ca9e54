"""From the CAD solids to triangles: for the STL files, the pictures and the fit tests."""

from functools import cache

import numpy as np
from trimesh import Trimesh

from . import dimensions as d
from .cases import eink, lcd, pad, plate
from .cases.model import Piece, Solid, Unit

BUILDERS = {"pad": pad.build, "lcd": lcd.build, "eink": eink.build, "waveshare-pad": plate.build}


@cache
def unit(name: str) -> Unit:
    return BUILDERS[name]()


def mesh(solid: Solid) -> Trimesh:
    points, triangles = solid.tessellate(0.002, 0.25)
    return Trimesh(np.array([tuple(p) for p in points]).round(4), triangles)


def print_mesh(piece: Piece) -> Trimesh:
    """A printed piece as it lies on the bed, centred."""
    laid = mesh(piece.on_bed * piece.bodies[0][0])
    low, high = laid.bounds
    shift = np.array([(low[0] + high[0]) / 2, (low[1] + high[1]) / 2, low[2]])
    return Trimesh((laid.vertices - shift).round(4), laid.faces)


@cache
def print_meshes() -> dict[str, Trimesh]:
    """Every printed part, by the stem of its file."""
    pieces = [piece for name in BUILDERS for piece in unit(name).pieces if piece.file]
    return {piece.file: print_mesh(piece) for piece in reversed(pieces)}


def solid_grams(part: Trimesh) -> float:
    """With no infill saved, so never less than the print weighs."""
    return float(part.volume) * d.PLA_GRAMS_PER_MM3

"""What a unit is made of, and the few shapes that everything is drawn with."""

import math
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from build123d import (
    Align,
    Axis,
    Box,
    Cylinder,
    Location,
    Plane,
    Polygon,
    Pos,
    RectangleRounded,
    Vector,
    chamfer,
    extrude,
    fillet,
)

# build123d's operators return unions that no later operator accepts without a cast.
Solid: TypeAlias = Any
Outline: TypeAlias = Any
Point = tuple[float, float, float]
Span = tuple[float, float]

INDIGO, AMBER = "#4a46b8", "#ffb02e"
BLACK, CIRCUIT, METAL, WHITE = "#1b1b22", "#2b3440", "#c3c7cf", "#efeee8"
FOAM_GREY = "#55566a"
ON_BASE = (Align.CENTER, Align.CENTER, Align.MIN)


@dataclass(frozen=True)
class Piece:
    """One printed or bought part, where it sits in the finished unit."""

    name: str
    bodies: list[tuple[Solid, str]]  # each with its colour
    on_bed: Location | None = None  # printed parts: the turn that lays it on the printer's bed
    file: str = ""  # printed parts: the STL file's stem; twins share one


@dataclass(frozen=True)
class ScrewSize:
    name: str
    diameter: float
    length: float
    head: float
    pilot: float  # the hole it cuts its thread into

    @property
    def clearance(self) -> float:
        return self.diameter + 0.4


M25 = ScrewSize("M2.5 x 6", 2.5, 6.0, 4.5, 2.1)
M2 = ScrewSize("M2 x 12", 2.0, 12.0, 3.8, 1.7)
M2_SHORT = ScrewSize("M2 x 6", 2.0, 6.0, 3.8, 1.7)


@dataclass(frozen=True)
class Screw:
    size: ScrewSize
    seat: Point  # the middle of the head's underside
    direction: Point
    through: str
    into: str

    def hole(self, diameter: float) -> Solid:
        return rod(self.seat, self.direction, diameter, self.size.length + 0.6)

    def solid(self) -> Solid:
        head = rod(self.seat, tuple(-Vector(self.direction)), self.size.head, 1.6)
        return head + rod(self.seat, self.direction, self.size.pilot - 0.2, self.size.length)


@dataclass(frozen=True)
class Unit:
    pieces: list[Piece]
    screws: list[Screw]
    picture: tuple[Point, Point, Point]  # top left, top right and bottom left of the lit area
    room: dict[str, Solid] = field(default_factory=dict)  # space that the case must leave free


def printed(name: str, solid: Solid, colour: str, on_bed: Location, file: str) -> Piece:
    return Piece(name, [(solid, colour)], on_bed, file)


def placed(piece: Piece, place: Location) -> Piece:
    return Piece(piece.name, [(place * solid, colour) for solid, colour in piece.bodies])


def drilled(name: str, solid: Solid, screws: list[Screw]) -> Solid:
    """The part called `name`, with a hole for each screw that passes through it or bites in it."""
    passing = [screw.hole(screw.size.clearance) for screw in screws if screw.through == name]
    biting = [screw.hole(screw.size.pilot) for screw in screws if screw.into == name]
    return solid - (passing + biting)


def around(middle: float, size: float) -> Span:
    return middle - size / 2, middle + size / 2


def corners(width: float, height: float) -> list[Span]:
    return [(x, y) for x in around(0, width) for y in around(0, height)]


def box(x: Span, y: Span, z: Span) -> Solid:
    middle = [(low + high) / 2 for low, high in (x, y, z)]
    width, length, height = (abs(high - low) for low, high in (x, y, z))
    return Pos(*middle) * Box(width, length, height)


def rounded(x: Span, y: Span, radius: float) -> Outline:
    size = abs(x[1] - x[0]), abs(y[1] - y[0])
    return Pos(sum(x) / 2, sum(y) / 2) * RectangleRounded(*size, radius)


def arched(x: Span, y: Span, radius: float) -> Outline:
    """`rounded`, but with 45-degree corners at -y: a hole's roof, which a curve would let sag."""
    (left, right), (roof, sill), cut = sorted(x), sorted(y), radius * (2 - math.sqrt(2))
    points = [(left, sill), (left, roof + cut), (left + cut, roof), (right - cut, roof)]
    outline = Polygon(*points, (right, roof + cut), (right, sill), align=None)
    return fillet(outline.vertices().sort_by(Axis.Y)[-2:], radius)


def prism(outline: Outline, z: Span) -> Solid:
    return Pos(0, 0, min(z)) * extrude(outline, abs(z[1] - z[0]), dir=(0, 0, 1))


def slab(x: Span, y: Span, z: Span, radius: float) -> Solid:
    return prism(rounded(x, y, radius), z)


def along_y(outline: Outline, y: Span) -> Solid:
    """An (x, z) outline drawn out along y."""
    return extrude(Plane.XZ.offset(-min(y)) * outline, abs(y[1] - y[0]), (0, 1, 0))


def rod(start: Point, direction: tuple[float, ...], diameter: float, length: float) -> Solid:
    return Plane(start, z_dir=direction) * Cylinder(diameter / 2, length, align=ON_BASE)


def bevelled(solid: Solid, size: float, top: bool = True) -> Solid:
    """With a bevel round its top or bottom face: on the bed, a round edge would droop."""
    return chamfer(solid.faces().sort_by(Axis.Z)[-1 if top else 0].edges(), size)


def point(place: Location, x: float, y: float, z: float) -> Point:
    position = (place * Pos(x, y, z)).position
    return position.X, position.Y, position.Z

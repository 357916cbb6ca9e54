"""Fills the generated blocks of the Markdown pages, and leaves the rest as written."""

import re
from collections.abc import Mapping, Sequence

from . import dimensions

BLOCK = re.compile(r"(<!-- generated: (?P<name>[^>]+) -->\n).*?(<!-- end -->)", re.DOTALL)


def table(heads: Sequence[str], rows: Sequence[Sequence[object]]) -> str:
    lines = [heads, ["---"] * len(heads), *rows]
    return "".join("| " + " | ".join(map(str, line)) + " |\n" for line in lines)


def filled(page: str, blocks: Mapping[str, str]) -> str:
    return BLOCK.sub(lambda found: f"{found[1]}\n{blocks[found['name']]}\n{found[3]}", page)


def blocks() -> dict[str, str]:
    """The table of sizes that a builder has to check, with a row for each part."""
    parts: dict[str, list[str]] = {}
    for size in vars(dimensions).values():
        if isinstance(size, dimensions.MeasureFirst):
            part, what = size.what.split(": ")
            parts.setdefault(part, []).append(f"{what} **{size:g}**")
    rows = [[part, "; ".join(sizes)] for part, sizes in parts.items()]
    return {"measure first": table(["Part", "Assumed sizes, in mm"], rows)}

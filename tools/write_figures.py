"""Writes the benchmark's figures into docs/maintainers/performance.md and the README.

sketchglass bench --json --pads 5 --strokes FILE > figures.json
python tools/write_figures.py figures.json
"""

import json
import re
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from sketchglass_host.bench.figures import Figures
from sketchglass_host.bench.report import ROWS, Row

ROOT = Path(__file__).parents[1]
UNITS = {
    "pad": "Pad",
    "table": "LCD unit with pad",
    "table_alone": "LCD unit alone",
    "eink_alone": "E-ink unit alone",
}
PARTS = ("backlight", "radio", "processor", "panel")


def number(value: float | None) -> str:
    if value is None:
        return ""
    return f"{value:,.0f}" if value >= 100 or isinstance(value, int) else f"{value:.1f}"


def table(heads: list[str], rows: Iterable[list[str]]) -> str:
    lines = ["| " + " | ".join(cells) + " |" for cells in (heads, *rows)]
    lines.insert(1, "|---|" + "--:|" * (len(heads) - 1))
    return "\n".join(lines)


def main_rows(result: Figures) -> Iterator[list[str]]:
    from_source = Row("  LCD unit, installed as source files (s)", "boot_from_source_s.lcd")
    for row in (*ROWS[:3], from_source, *ROWS[3:]):
        if row.key.partition(".")[0] not in result:  # that part was not run
            continue
        ours = number(row.value(result))
        yield [
            row.label.replace("  ", "– ", 1),
            row.target.replace("<= ", "≤ ").replace(">= ", "≥ "),
            f"**{ours}**" if row.missed(result) else ours,
            *(number(row.value(figures)) for figures in result["baselines"].values()),
        ]


def blocks(result: Figures) -> dict[str, str]:
    run = "a `--quick` run" if result["quick"] else "a whole run"
    heads = ["Modelled", "Target", "Firmware", *map(str.title, result["baselines"])]
    currents = []
    for unit, label in UNITS.items():
        means = result["milliamps"][unit]
        named = [means.get(part, 0) for part in PARTS]
        currents.append([label, *(f"{mean:.0f}" for mean in (*named, sum(means.values())))])
    costs = result["micropython"]
    events = {"touch_sample": "Touch sample, on the pad", "sand_frame": "Sand frame"}
    return {
        "figures": f"From {run} with {result['drawings']} drawings. Bold misses its target.\n\n"
        + table(heads, main_rows(result)),
        "currents": table(["Mean mA", *map(str.title, PARTS), "Total"], currents),
        "micropython": table(
            [f"Measured on {costs['interpreter']}", "Its pass (µs)", "Bytes allocated"],
            (
                [label, number(costs[key]["us"]), number(costs[key]["bytes"])]
                for key, label in events.items()
            ),
        ),
    }


def headlines(result: Figures) -> dict[str, str]:
    """The second cell of the README's rows, by their first."""
    boot, hours = result["boot_s"], result["hours"]
    return {
        "Switching on": f"{boot['lcd']:.1f} s; the pad {boot['pad']:.1f} s",
        "Press to a finished screen, typically (median)": (
            f"LCD {result['screen_median_ms'] / 1000:.2f} s; "
            f"e-ink {result['eink_screen_median_ms'] / 1000:.1f} s"
        ),
        "Touch to ink, 99 times in 100; erasing, typically": (
            f"{result['ink_latency_p99_ms']:.1f} ms; {result['erase_median_ms']:.0f} ms"
        ),
        "End signal": f"within {number(result['timer_error_max_ms'])} ms",
        "Hours of play": f"pad {hours['pad']:.1f}; LCD unit {hours['table']:.1f}; "
        f"e-ink unit alone {hours['eink_alone']:.1f}",
    }


def rewritten(page: Path, places: dict[str, str]) -> str:
    """The page, with each text in place of what follows the first group of its pattern."""
    text = page.read_text("utf-8")
    for pattern, new in places.items():
        found = re.search(pattern, text, re.DOTALL)
        if not found:
            sys.exit(f"{page.name} has no place that matches {pattern}")
        text = text[: found.end(1)] + new + text[found.end() :]
    return text


def main(path: str) -> None:
    result = json.loads(Path(path).read_bytes())  # Windows PowerShell's > writes UTF-16
    needed = ("boot_s", "ink_samples", "hours", "micropython", "baselines")
    if missing := [key for key in needed if not result.get(key)]:
        sys.exit(f"{path} lacks {', '.join(missing)}. Run every part, with the baselines.")
    places = {
        ROOT / "docs/maintainers/performance.md": {
            rf"(<!-- {name} -->\n).*?(?=<!-- end -->)": f"\n{block}\n\n"
            for name, block in blocks(result).items()
        },
        ROOT / "README.md": {
            rf"(\| {re.escape(label)} \| )[^|]*": cell + " "
            for label, cell in headlines(result).items()
        },
    }
    for page, text in {page: rewritten(page, places[page]) for page in places}.items():
        page.write_text(text, "utf-8")


if __name__ == "__main__":
    main(sys.argv[1] if len(sys.argv) == 2 else sys.exit(__doc__))

"""A gallery as one HTML file that needs nothing else."""

from collections.abc import Sequence
from importlib.resources import files
from string import Template

from sketchglass.store.gallery import Entry
from sketchglass_host.drawings.pictures import plain_text, svg


def gallery_page(entries: Sequence[Entry], missed: Sequence[str] = ()) -> str:
    template = Template(files(__package__).joinpath("page.html").read_text("utf-8"))
    guessed = sum(1 for entry in entries if entry.guesser)
    count = "1 drawing" if len(entries) == 1 else f"{len(entries)} drawings"
    words = "".join(f'<li dir="auto">{plain_text(word)}</li>' for word in missed)
    return template.substitute(
        summary=f"{count}, {guessed} guessed",
        cards="\n".join(map(_card, entries)),
        missed=f"<footer><h3>Words that were missed</h3><ul>{words}</ul></footer>" if words else "",
    )


def _card(entry: Entry) -> str:
    artist = f"<span>Drawn by <bdi>{plain_text(entry.artist)}</bdi></span>" if entry.artist else ""
    outcome = (
        f'<span class="guessed">Guessed by <bdi>{plain_text(entry.guesser)}</bdi></span>'
        if entry.guesser
        else '<span class="missed">Not guessed</span>'
    )
    return (
        f'<figure><button type="button">{svg(entry.drawing, entry.word)}</button>'
        f'<figcaption><h2 dir="auto">{plain_text(entry.word)}</h2>{artist}{outcome}</figcaption>'
        "</figure>"
    )

"""A gallery as one HTML file that needs nothing else."""

from collections.abc import Sequence
from importlib.resources import files
from string import Template

from sketchglass.store.gallery import Entry
from sketchglass_host.drawings.pictures import plain_text, svg
from sketchglass_host.drawings.words import by_word


def gallery_page(entries: Sequence[Entry], missed: Sequence[str] = ()) -> str:
    template = Template(files(__package__).joinpath("page.html").read_text("utf-8"))
    drawn = by_word(entries)
    guessed = sum(1 for word in drawn if word[0].guesser)
    count = "1 drawing" if len(entries) == 1 else f"{len(entries)} drawings"
    if len(drawn) < len(entries):
        count += f" of {len(drawn)} word" + "s" * (len(drawn) > 1)
    words = "".join(f'<li dir="auto">{plain_text(word)}</li>' for word in missed)
    return template.substitute(
        summary=f"{count}, {guessed} guessed",
        cards="\n".join(map(_card, drawn)),
        missed=f"<footer><h3>Words that were missed</h3><ul>{words}</ul></footer>" if words else "",
    )


def _card(entries: Sequence[Entry]) -> str:
    """One word. The drawings of an All Play share a wide card."""
    entry = entries[0]
    outcome = (
        f'<span class="guessed">Guessed by <bdi>{plain_text(entry.guesser)}</bdi></span>'
        if entry.guesser
        else '<span class="missed">Not guessed</span>'
    )
    word = f'<h2 dir="auto">{plain_text(entry.word)}</h2>'
    if len(entries) == 1:
        caption = f"<figcaption>{word}{_artist(entry)}{outcome}</figcaption>"
        return f"<figure>{_button(entry)}{caption}</figure>"
    sheets = "".join(f"<div>{_button(each)}{_artist(each)}</div>" for each in entries)
    caption = f"<figcaption>{word}<span>All Play</span>{outcome}</figcaption>"
    return f'<figure class="all-play"><section>{sheets}</section>{caption}</figure>'


def _button(entry: Entry) -> str:
    return f'<button type="button">{svg(entry.drawing, entry.word)}</button>'


def _artist(entry: Entry) -> str:
    return f"<span>Drawn by <bdi>{plain_text(entry.artist)}</bdi></span>" if entry.artist else ""

"""A gallery as one HTML file that needs nothing else."""

from collections.abc import Sequence
from importlib.resources import files
from string import Template

from sketchglass.store.gallery import Entry
from sketchglass_host.drawings.game import Game, Score, was_guessed
from sketchglass_host.drawings.pictures import plain_text, svg
from sketchglass_host.drawings.words import by_word


def game_page(game: Game) -> str:
    missed = [word.word for word in game.words if word.outcome in ("missed", "foul")]
    return gallery_page(game.drawn, missed, game)


def gallery_page(
    entries: Sequence[Entry], missed: Sequence[str] = (), game: Game | None = None
) -> str:
    template = Template(files(__package__).joinpath("page.html").read_text("utf-8"))
    game = game or Game(entries)
    others = [word.word for word in game.undrawn if was_guessed(word)]
    return template.substitute(
        language=plain_text(game.language),
        name=plain_text(" · ".join(filter(None, ("Sketchglass", game.name)))),
        headline=plain_text(game.headline),
        stars="" if game.stars is None else _stars(game.stars),
        scores="".join(_score(game, row) for row in game.scores),
        summary=f"{game.summary}. {game.say('tap') if entries else ''}",
        cards="\n".join(_card(game, word) for word in by_word(entries)),
        words=_words(game.say("other_words") if entries else "", others)
        + _words(game.say("missed"), missed),
    )


def _stars(earned: int) -> str:
    stars = f"<b>{'★' * earned}</b>{'★' * (3 - earned)}"
    return f'<p class="stars" role="img" aria-label="{earned}/3">{stars}</p>'


def _score(game: Game, row: Score) -> str:
    name = game.say("left", name=_name(row.name)) if row.away else _name(row.name)
    members = f"<small>{plain_text(', '.join(row.members))}</small>" if row.members else ""
    return f'<li class="{"winner" * row.winner}">{name} · {game.total_of(row)}{members}</li>'


def _words(heading: str, words: Sequence[str]) -> str:
    items = "".join(f'<li dir="auto">{plain_text(word)}</li>' for word in dict.fromkeys(words))
    heading = heading and f"<h3>{heading}</h3>"
    return items and f"<footer>{heading}<ul>{items}</ul></footer>"


def _card(game: Game, entries: Sequence[Entry]) -> str:
    """One word. The drawings of an All Play share a wide card."""
    entry = entries[0]
    word = f'<h2 dir="auto">{plain_text(entry.word)}</h2>'
    if len(entries) == 1 and not game.beaten(entry):
        caption = f"<figcaption>{word}{_artist(game, entry)}{_verdict(game, entry)}</figcaption>"
        return f"<figure>{_button(entry)}{caption}</figure>"
    sheets = "".join(
        f"<div>{_button(each)}{_artist(game, each)}{_verdict(game, each)}</div>" for each in entries
    )
    caption = f"{word}<span>{game.say('all_play')}</span>"
    if entry.guesser and all(game.verdict(each) in ("beaten", "foul") for each in entries):
        caption += _guessed_by(game, entry)  # the winners drew on paper
    return (
        f'<figure class="all-play" style="--sheets: {len(entries)}">'
        f"<section>{sheets}</section><figcaption>{caption}</figcaption></figure>"
    )


def _verdict(game: Game, entry: Entry) -> str:
    verdict = game.verdict(entry)
    if verdict == "beaten":
        return ""
    if verdict == "guessed":
        return _guessed_by(game, entry)
    text = game.say("not_guessed" if verdict == "missed" else verdict)
    return f'<span class="{verdict}">{text[:1].upper()}{text[1:]}</span>'


def _guessed_by(game: Game, entry: Entry) -> str:
    return f'<span class="guessed">{game.say("guessed_by", name=_name(entry.guesser))}</span>'


def _button(entry: Entry) -> str:
    return f'<button type="button">{svg(entry.drawing, entry.word)}</button>'


def _name(name: str) -> str:
    return f"<bdi>{plain_text(name)}</bdi>"


def _artist(game: Game, entry: Entry) -> str:
    return f"<span>{game.say('drawn_by', name=_name(entry.artist))}</span>" if entry.artist else ""

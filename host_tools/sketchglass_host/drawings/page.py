"""A gallery as one HTML file that needs nothing else."""

from collections.abc import Sequence
from importlib.resources import files
from string import Template

from sketchglass.store.gallery import Entry
from sketchglass_host.drawings.game import Game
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
    words = "".join(f'<li dir="auto">{plain_text(word)}</li>' for word in dict.fromkeys(missed))
    scores = (
        f'<li class="{"winner" * row.winner}">{_name(row.name)} {game.total_of(row)}</li>'
        for row in game.scores
    )
    return template.substitute(
        language=plain_text(game.language),
        headline=plain_text(game.headline),
        scores="".join(scores),
        summary=f"{game.summary}. {game.say('tap') if entries else ''}",
        cards="\n".join(_card(game, word) for word in by_word(entries)),
        missed=f"<footer><h3>{game.say('missed')}</h3><ul>{words}</ul></footer>" if words else "",
    )


def _card(game: Game, entries: Sequence[Entry]) -> str:
    """One word. The drawings of an All Play share a wide card."""
    entry = entries[0]
    outcome = (
        f'<span class="guessed">{game.say("guessed_by", name=_name(entry.guesser))}</span>'
        if entry.guesser
        else f'<span class="missed">{game.say("not_guessed")}</span>'
    )
    word = f'<h2 dir="auto">{plain_text(entry.word)}</h2>'
    if len(entries) == 1 and not game.beaten(entry):
        caption = f"<figcaption>{word}{_artist(game, entry)}{outcome}</figcaption>"
        return f"<figure>{_button(entry)}{caption}</figure>"
    unbeaten = [each for each in entries if not game.beaten(each)]
    winner = unbeaten[0] if len(unbeaten) == 1 else None
    sheets = "".join(
        f"<div>{_button(each)}{_artist(game, each)} {outcome * (each is winner)}</div>"
        for each in entries
    )
    outcome = "" if winner else outcome
    caption = f"<figcaption>{word}<span>{game.say('all_play')}</span>{outcome}</figcaption>"
    return f'<figure class="all-play"><section>{sheets}</section>{caption}</figure>'


def _button(entry: Entry) -> str:
    return f'<button type="button">{svg(entry.drawing, entry.word)}</button>'


def _name(name: str) -> str:
    return f"<bdi>{plain_text(name)}</bdi>"


def _artist(game: Game, entry: Entry) -> str:
    return f"<span>{game.say('drawn_by', name=_name(entry.artist))}</span>" if entry.artist else ""

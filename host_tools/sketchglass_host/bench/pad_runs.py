"""Teams with a pad for every team, all scribbling at once."""

from statistics import fmean
from typing import NamedTuple

from sketchglass.rules.teams import CATEGORIES, DRAW_MS
from sketchglass_host.bench.game_runs import Meters, Patient, Played, Players, scribble
from sketchglass_host.bench.ink import InkMeter
from sketchglass_host.bench.listener import Listener
from sketchglass_host.decks import Term, build_deck
from sketchglass_host.sim import Assumptions, World

_SEED = 1
_TALK_MS = 6000  # over a result. With the reading, that leaves about 20 s between two clocks


class Scribbled(NamedTuple):
    played: Played
    inks: list[InkMeter]
    drawings: int
    drawings_differing: int  # between pad and table unit, when the players move on
    between_clocks_s: float


def scribble_on_pads(
    pads: int, assumptions: Assumptions, words: int, tv: bool, board: str | None = None
) -> Scribbled:
    """Every clock runs out. With several pads, every word is an All Play."""
    terms = [Term(f"{kind} {n}", kind, "easy", pads > 1) for kind in CATEGORIES for n in range(20)]
    decks = {"marked.sgd": build_deck("Marked", terms)}
    with World(_SEED, decks=decks, assumptions=assumptions, board=board, pads=pads) as world:
        script = Patient("teams", 4 * max(2, pads), _SEED, pads)
        table, inks = Players(world, script, [scribble(DRAW_MS)]), [InkMeter() for _ in world.pads]
        unit = table.party.table
        if tv:
            Listener(world, unit)
        while table.view.screen != "read":
            table.step()
        meters = Meters(world)
        meters.played.meter.length_ms = DRAW_MS
        for pad, ink in zip(world.pads, inks, strict=True):
            pad.watch(ink)
        drawings = differing = seen = 0
        while len(script.terms) < words and not table.step():
            view = table.view
            if view.screen == "result" and view.number != seen:
                seen = view.number
                world.run(_TALK_MS)
                for artist, drawing in zip(view.artists, unit.app.pad_sync.drawings, strict=False):
                    for at in artist.pads:
                        drawings += 1
                        differing += drawing.read() != world.pads[at].app.link.drawing.read()
                        inks[at].end_drawing()
        played = meters.finish()
        between_s = fmean(played.meter.pauses_us or [0]) / 1e6
        return Scribbled(played, inks, drawings, differing, between_s)

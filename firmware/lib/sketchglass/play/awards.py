"""The awards on the winner's screen, worked out from the words that were played."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from sketchglass.play.kit import Kit
    from sketchglass.store.album.scoresheet import Played


def _artist(word: "Played", teams: "list[str]") -> str:
    """Who drew a guessed word. In an All Play, it is the artist of the team that guessed it."""
    known = word.all_play and word.guesser in teams
    return str(word.all_play[teams.index(word.guesser)][0] if known else word.artist)


def drawn_words(played: "Sequence[Played]", inked: "Sequence[int]") -> "list[Played]":
    """The words whose deals are in `inked`, and those that may have been drawn unseen."""
    return [word for word in played if word.all_play or word.pad_away or word.deal in inked]


def fastest(words: "Sequence[Played]") -> "tuple[Played, int] | None":
    """The word that was guessed soonest, with its seconds."""
    timed = [word for word in words if word.outcome == "guessed" and word.ms]
    word = min(timed, key=lambda word: word.ms) if timed else None
    return (word, max(1, (word.ms + 500) // 1000)) if word else None


def awards(kit: "Kit", players: "list[str]", needs_pad: bool) -> "list[tuple[str, str, str]]":
    """Each award that somebody has earned: its title, its holder, and what it was given for."""
    say, played = kit.say, kit.status.played
    guessed = [word for word in played if word.outcome == "guessed"]
    drawn = played
    if needs_pad or kit.status.pictures:  # in a game on paper, the unit sees no drawing
        drawn = drawn_words(played, [picture.deal for picture in kit.status.pictures])
    given, soonest = [], fastest(drawn)
    if soonest:
        word, seconds = soonest
        by_kit = word.guesser not in players
        title = say("award_quickest" if by_kit else "award_fastest")
        reason = f"{say('seconds', seconds)} · {word.word}"
        given.append((title, word.artist if by_kit else word.guesser, reason))
    for key, names in (
        ("award_guesser", [word.guesser for word in guessed if word.guesser in players]),
        ("award_artist", [_artist(word, players) for word in guessed]),
    ):
        counts = [(1, "")] + sorted([(names.count(name), name) for name in set(names)])
        # It takes a rival, two words, and a clear lead.
        if len(players) > 1 and names and counts[-1][0] > counts[-2][0]:
            given.append((say(key), counts[-1][1], say("words", counts[-1][0])))
    missed = [word for word in drawn if word.outcome == "missed" and not word.all_play]
    if missed:
        given.append((say("award_mystery"), missed[-1].artist, missed[-1].word))
    return given

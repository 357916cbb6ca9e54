"""A game of Teams at the table."""

from sketchglass.play import chance
from sketchglass.play.match import Match
from sketchglass.play.moment import (
    CLOCK,
    FOUL,
    MOVE,
    OPENING,
    OUTCOMES,
    OVER,
    READ,
    RESULT,
    SCORES,
    VERDICT,
)
from sketchglass.play.secret import Secret
from sketchglass.play.view import Standing
from sketchglass.rules import TeamGame, lineup
from sketchglass.rules.teams import DRAW_MS, FULL_TRACK, READ_MS, SHORT_TRACK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sketchglass.play.kit import Kit
    from sketchglass.play.view import View

_FIRST_PICTURISTS = 4  # where each team's choice starts in the set-up


def new_setup(kit: "Kit") -> "list[int]":
    settings = kit.settings
    chosen = [settings[name] for name in ("people", "teams", "short_track", "team_pad")]
    return chosen + [0] * settings["teams"]


class TeamsMatch(Match):
    GAME = "teams"
    rules: TeamGame

    def __init__(self, kit: "Kit", seed: int, setup: "list[int]") -> None:
        super().__init__(kit, seed, setup, DRAW_MS)
        self._people, teams, short_track, with_pad = setup[:_FIRST_PICTURISTS]
        self.uses_pad = bool(with_pad)
        self._picturists = lineup.picturists(self._people, teams)
        self._opening_rolls = 0
        first, self._opening = lineup.opening(teams, self._opening_roll)
        self.rules = TeamGame(teams, first, SHORT_TRACK if short_track else FULL_TRACK)

    @property
    def all_play(self) -> bool:
        return self.rules.all_play

    def standings(self) -> "list[Standing]":
        rules, moment = self.rules, self.moment
        winners = self._winners(rules.positions)
        if self.over and rules.winner is not None:
            winners = [rules.winner]
        mover = rules.control if moment.phase == MOVE else None
        return [
            Standing(
                team,
                self.kit.team(team),
                square,
                moment.moved if team == mover else 0,
                team in winners,
            )
            for team, square in enumerate(rules.positions)
        ]

    def sketch_credits(self) -> "tuple[str, str]":
        moment = self.moment
        guessed = OUTCOMES[moment.outcome] == "guessed"
        return self.kit.player(moment.artist), self.kit.team(moment.credited) if guessed else ""

    def do_picturist(self, team: int, now: int) -> None:
        place = _FIRST_PICTURISTS + team
        self.setup[place] = (self.setup[place] + 1) % len(self._picturists[team])

    def do_guessed(self, team: int, now: int) -> None:
        self._before_verdict(now)
        self.moment.credited = team
        self.rules.guessed(team)
        self._end_word("guessed")

    def do_nobody(self, arg: None, now: int) -> None:
        self._before_verdict(now)
        self.rules.timeout()
        self._end_word("missed")

    def do_tie(self, arg: None, now: int) -> None:
        self._before_verdict(now)
        self.rules.tie()
        self._end_word("tie")

    def do_foul(self, team: "int | None", now: int) -> None:
        contenders = self.rules.contenders
        if team is None and len(contenders) > 1 and self._people > 3:
            self.clock.stop(now)
            self.moment.phase = FOUL
            return
        self._before_verdict(now)
        # Of three people one draws for both teams, so both lose by a foul.
        for offender in contenders if team is None else [team]:
            self.rules.foul(offender)
        if self.rules.in_play:
            self.do_cancel(None, now)
        else:
            self._end_word("foul")

    def do_roll(self, arg: None, now: int) -> None:
        moment, rules = self.moment, self.rules
        self._remember(RESULT)
        moment.gain = chance.below(6, self.seed, chance.ROLL, moment.rolls) + 1
        moment.rolls += 1
        before = rules.positions[rules.control]
        rules.move(moment.gain)
        moment.phase, moment.moved = MOVE, rules.positions[rules.control] - before
        self.kit.sounds.append("roll")

    def do_next(self, arg: None, now: int) -> None:
        if self.rules.winner is None:
            self._deal()
        else:
            self._finish()

    def _opening_roll(self) -> int:
        self._opening_rolls += 1
        return chance.below(6, self.seed, chance.OPENING, self._opening_rolls) + 1

    def _picturist(self, team: int) -> int:
        seats = self._picturists[team]
        turns = self.setup[_FIRST_PICTURISTS + team] + self.rules.drawings[team]
        return seats[turns % len(seats)]

    def _readers(self) -> "list[int]":
        """The seats that read the word, starting with the team that holds the die."""
        rules = self.rules
        count = rules.teams if rules.all_play and self._people > 3 else 1
        return [self._picturist((rules.control + step) % rules.teams) for step in range(count)]

    def _artist(self) -> int:
        return self._picturist(self.rules.control)

    def _category(self) -> str:
        return self.rules.category

    def _new_secret(self) -> Secret:
        return Secret(READ_MS, len(self._readers()))

    def _word_dealt(self) -> None:
        assert self.deck is not None and self.term is not None
        marked, one_in = self.term.all_play, self.kit.settings["triangles"]
        if one_in and not self.deck.has_marks:
            marked = chance.below(one_in, self.seed, chance.TRIANGLE, self.deals) == 0
        self.rules.deal(marked)
        if self.rules.all_play:
            self.kit.sounds.append("all_play")

    def _consistent(self) -> bool:
        rules, phase = self.rules, self.moment.phase
        if len(self.setup) != _FIRST_PICTURISTS + rules.teams or phase == SCORES:
            return False
        if READ <= phase <= VERDICT:
            return rules.in_play
        return phase in (RESULT, OVER) or not rules.must_roll

    def _describe(self, view: "View") -> None:
        rules, say, phase = self.rules, self.kit.say, self.moment.phase
        view.track = rules.track
        if phase == OVER:
            return
        team = self.kit.team(rules.control)
        view.who, view.category = rules.control, rules.category
        view.category_name = self._category_name()
        view.caption = say("team_turn", team)
        if rules.winner is None:
            view.artist = self.kit.player(self._artist())
        if phase == OPENING:
            self._describe_opening(view, team)
        elif phase == READ:
            self._describe_reading(view)
        elif phase == CLOCK:
            view.title, view.hint = self._who_draws(), view.category_name
            if not self.clock.running:
                self._describe_pause(view)
        elif phase == FOUL:
            view.title, view.hint = say("who_fouled"), say("who_fouled_hint")
            self._offer_teams(view, "foul")
            self.offer(view, "cancel")
        elif phase == VERDICT:
            self._offer_teams(view, "guessed")
            if len(rules.contenders) > 1:
                self.offer(view, "tie")
            if self.clock.left(0):
                view.title = say("who_was_first" if rules.all_play else "did_they_guess")
        elif phase == RESULT:
            self._describe_result(view, team)
        else:
            view.die = self.moment.gain
            view.title = say("rolled", team, view.die)
            view.hint = say("on_finish") if rules.on_finish(rules.control) else self._who_is_next()
            view.primary = view.offer("next", say("next_word"))

    def _describe_opening(self, view: "View", team: str) -> None:
        kit, say = self.kit, self.kit.say
        view.title, view.caption = say("starts", team), say("opening_roll")
        view.hint = say("trio_hint", kit.player(2)) if self._people == 3 else say("opening_hint")
        view.rolls = self._opening
        for number, seats in enumerate(lineup.members(self._people, self.rules.teams)):
            view.lineups.append([str(seat + 1) for seat in seats])
            view.offer("picturist", say("draws", kit.player(self._picturist(number))), number)
        view.primary = view.offer("next", say("first_word"))

    def _describe_reading(self, view: "View") -> None:
        rules, say, readers = self.rules, self.kit.say, self._readers()
        view.title = self._who_draws()
        view.readers = [self.kit.player(seat) for seat in readers]
        readings = self.secret.readings
        if not self.secret.seen or (readings < len(readers) > 1 and self.secret.readable):
            view.reader_waits = True
            reader = self.kit.player(readers[min(readings, len(readers) - 1)])
            view.hint = say("all_read_hint" if len(readers) > 1 else "team_read_hint", reader)
        else:
            view.hint = say("all_draw_hint" if rules.all_play else "team_draw_hint")
        if rules.on_finish(rules.control):
            view.notices.insert(0, say("can_win", self.kit.team(rules.control)))
        elif any(rules.on_finish(team) for team in range(rules.teams)):
            view.notices.insert(0, say("cannot_win"))

    def _describe_pause(self, view: "View") -> None:
        rules, kit = self.rules, self.kit
        view.title = kit.say("paused")
        if rules.all_play:
            view.hint = kit.say("all_play")
            out = [kit.team(team) for team in range(rules.teams) if team not in rules.contenders]
            if out:
                view.notices.append(kit.say("out_of_word", ", ".join(out)))

    def _describe_result(self, view: "View", team: str) -> None:
        rules, say = self.rules, self.kit.say
        if view.outcome == "guessed":
            view.title = say("guessed_by", team)
        else:
            view.title, view.who = say("outcome_" + view.outcome), None
        if rules.must_roll:
            view.hint = say("shake_to_roll")
            view.primary = view.on_shake = view.offer("roll", say("roll"))
        elif rules.winner is not None:
            view.primary = view.offer("next", say("to_winner"))
        else:
            tied = view.outcome == "tie"
            view.hint = say("tie_hint") if tied else f"{say('has_die', team)} {self._who_is_next()}"
            view.primary = view.offer("next", say("next_word"))

    def _offer_teams(self, view: "View", action_id: str) -> None:
        for team in self.rules.contenders:
            view.offer(action_id, self.kit.team(team), team)

    def _category_name(self) -> str:
        term, category = self.term, self.rules.category
        uncategorised = self.rules.in_play and term is not None and term.category != category
        return self.kit.say("category_" + ("AP" if uncategorised else category))

    def _who_draws(self) -> str:
        if self.rules.all_play:
            return self.kit.say("all_play")
        return self.kit.say("draws", self.kit.player(self._artist()))

    def _who_is_next(self) -> str:
        return self.kit.say("draws_next", self.kit.player(self._artist()))

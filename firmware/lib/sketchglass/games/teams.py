"""Runs a game of Teams: its screens, actions and set-up. The scoring is in rules/teams.py."""

from sketchglass.play import chance
from sketchglass.play.judged import JudgedMatch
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
from sketchglass.play.settings import EACH_WORD_ONCE, GAME_ENDS, THREE_WORDS, Setting
from sketchglass.play.setup import GameSetup
from sketchglass.play.view import Race, Shortcut
from sketchglass.rules import RuleError, lineup
from sketchglass.rules.lineup import MAX_PEOPLE, MIN_PEOPLE
from sketchglass.rules.teams import CATEGORIES, DRAW_MS, FULL_TRACK, READ_MS, SHORT_TRACK, TeamGame

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sketchglass.play.contract import Match
    from sketchglass.play.kit import Kit
    from sketchglass.play.view import Artist, Standing, View

_FIRST_PICTURISTS = 4  # the index in `setup` from which each team's first artist is listed
_ENDS = Setting("teams_ends", 49, 0, GAME_ENDS.values, GAME_ENDS.show, GAME_ENDS.label)
_HOUSE = (
    Setting("teams_seconds", 25, DRAW_MS // 1000, (30, 45, 60, 90, 120), "seconds", "time"),
    THREE_WORDS,
    _ENDS,
)


def _team_of_each(teams: "list[list[int]]", people: int) -> "list[int]":
    return [at for seat in range(people) for at, team in enumerate(teams) if seat in team]


def _all_draw_key(view: "View") -> str:
    if not view.on_pad:
        return "all_draw_hint"
    return "all_draw_pads" if all(artist.pads for artist in view.artists) else "all_draw_mixed"


class TeamsMatch(JudgedMatch):
    GAME = "teams"
    rules: TeamGame
    team_seats: "list[list[int]]"

    def __init__(self, kit: "Kit", seed: int, setup: "list[int]") -> None:
        people, teams, short_track, with_pad = setup[:_FIRST_PICTURISTS]
        # Then come the house rules, if any, and each seat's team, if the host chose them.
        house = setup[_FIRST_PICTURISTS + teams :]
        house, chosen = (house[:-people], house[-people:]) if len(house) > 3 else (house, [])
        seconds, three, self.limit = house + [rule.default for rule in _HOUSE[len(house) :]]
        super().__init__(kit, seed, setup, 1000 * seconds)
        self._people, self.uses_pad = people, bool(with_pad)
        self.offers_three = bool(three) and self.limit != EACH_WORD_ONCE
        self.team_seats = lineup.members(people, teams, chosen)
        self._picturists = lineup.picturists(people, teams, chosen)
        self._opening_rolls = 0
        first, self._opening = lineup.opening(teams, self._opening_roll)
        self.rules = TeamGame(teams, first, SHORT_TRACK if short_track else FULL_TRACK)
        self.moment.phase = OPENING

    @property
    def all_play(self) -> bool:
        return self.rules.all_play

    def standings(self) -> "list[Standing]":
        rules, moment = self.rules, self.moment
        gains = [0] * rules.teams
        if moment.phase == MOVE:
            gains[rules.control] = moment.moved
        winners = [rules.control] if rules.over else None
        return self.standings_of(rules.positions, gains, winners, self.kit.team)

    def do_picturist(self, team: int, now: int) -> None:
        place = _FIRST_PICTURISTS + team
        self.setup[place] = (self.setup[place] + 1) % len(self._picturists[team])

    def do_guessed(self, team: int, now: int) -> None:
        self.end_word("guessed", now, team)
        self.rules.guessed(team)

    def do_nobody(self, arg: None, now: int) -> None:
        self.end_word("missed", now)
        self.rules.timeout()

    def do_tie(self, arg: None, now: int) -> None:
        self.end_word("tie", now)
        self.moment.credited = self.rules.fouls  # a tie credits nobody, and the rules forget these
        self.rules.tie()

    def do_foul(self, team: "int | None", now: int) -> None:
        contenders = self.rules.contenders
        several = len(contenders) > 1
        self.clock.stop(now)
        if several and team is not None:
            self.add_undo_step("foul")
            self.rules.foul(team)
            self.do_cancel(None, now)
        elif several and self._people > 3:
            self.moment.phase = FOUL
        else:
            self.end_word("foul", now)
            # With three people one draws for both teams, so both lose by a foul.
            for offender in contenders:
                self.rules.foul(offender)

    def do_roll(self, arg: None, now: int) -> None:
        moment, rules = self.moment, self.rules
        self.add_undo_step("roll")
        moment.gain = chance.below(6, self.seed, chance.ROLL, moment.rolls) + 1
        moment.rolls += 1
        before = rules.positions[rules.control]
        rules.move(moment.gain)
        moment.phase, moment.moved = MOVE, rules.positions[rules.control] - before
        self.kit.sounds.append("roll")

    def _opening_roll(self) -> int:
        self._opening_rolls += 1
        return chance.below(6, self.seed, chance.OPENING, self._opening_rolls) + 1

    def _picturist(self, team: int, words_ago: int = 0) -> int:
        seats = self._picturists[team]
        turns = self.setup[_FIRST_PICTURISTS + team] + self.rules.drawings[team] - words_ago
        return seats[turns % len(seats)]

    def reader_seats(self) -> "list[int]":
        """After those who have read on a phone, the team that holds the die comes first."""
        rules = self.rules
        teams = [(rules.control + step) % rules.teams for step in range(rules.teams)]
        teams = [team for team in teams if team in rules.contenders] or teams[:1]
        seats = [self._picturist(team) for team in (teams if self._people > 3 else teams[:1])]
        early = self.secret.read_elsewhere
        return [seat for seat in seats if seat in early] + [at for at in seats if at not in early]

    def open_seats(self) -> "list[int] | None":
        moment = self.moment
        unread = moment.phase == READ and not (moment.sketched or self.secret.seen)
        return list(range(self._people)) if unread or moment.phase in (OPENING, MOVE) else None

    def seat_players(self, seats: "list[int]") -> None:
        """Newcomers join the smallest teams. Nobody leaves: a teammate draws in their place."""
        people, teams, setup = max(seats) + 1, self.rules.teams, self.setup
        if people <= self._people:
            return
        drawing = [self._picturist(team) for team in range(teams)]
        chosen = _team_of_each(self.team_seats, self._people)
        self.team_seats = self._picturists = lineup.members(people, teams, chosen)
        for team, own in enumerate(self.team_seats):  # those who were to draw next still do
            at = own.index(drawing[team]) if drawing[team] in own else 0
            setup[_FIRST_PICTURISTS + team] = (at - self.rules.drawings[team]) % len(own)
        if len(setup) > _FIRST_PICTURISTS + teams + len(_HOUSE):
            del setup[-self._people :]
        setup += _team_of_each(self.team_seats, people)
        setup[0] = self._people = people
        self.secret = self.new_secret()

    def guesser_name(self, number: int) -> str:
        return self.kit.team(number)

    def artist_seat(self) -> int:
        return self._picturist(self.rules.control)

    def artists(self) -> "list[Artist]":
        rules, ended = self.rules, self.word_ended
        if self._people == 3:
            return super().artists()
        if self.drawn_by_all:
            outcome = self.moment.outcome
            fouls = self.moment.credited if OUTCOMES[outcome] == "tie" else rules.fouls
            return [
                self.artist_at(self._picturist(team, outcome > 0), team, not fouls >> team & 1)
                for team in range(rules.teams)
            ]
        seat = self.moment.artist if ended else self.artist_seat()
        return [self.artist_at(seat, at) for at, team in enumerate(self.team_seats) if seat in team]

    def offer_clock(self, view: "View") -> None:
        super().offer_clock(view)
        if not self.all_play:  # only one team can have guessed it
            chain = (("stop", None), ("guessed", self.rules.control))
            view.shortcut = Shortcut(self.kit.say("got_it"), chain)

    def offer_guessers(self, view: "View") -> None:
        self._offer_teams(view, "guessed")
        if len(self.rules.contenders) > 1:
            view.tools += self.offer(view, "tie")

    def offer_in_menu(self, view: "View") -> None:
        if self.rules.must_roll:  # End game would drop the roll
            view.title = self.kit.say("must_roll", self.kit.team(self.rules.control))
            view.caption = ""

    def do_swap(self, arg: None, now: int) -> None:
        super().do_swap(arg, now)
        self.notice = self.notice or ("swapped" if self.all_play else "")  # nothing else shows it

    def word_category(self) -> str:
        return self.rules.category

    def deal_key(self) -> int:
        rules = self.rules
        picturists = [self._picturist(team) for team in range(rules.teams)]
        return chance.mix(rules.control, CATEGORIES.index(rules.category), *picturists)

    def new_secret(self) -> Secret:
        return Secret(READ_MS, len(self.reader_seats()))

    def word_dealt(self) -> None:
        assert self.deck is not None and self.term is not None
        marked, one_in = self.term.all_play, self.kit.settings["triangles"]
        if one_in and not self.deck.has_marks:
            marked = chance.below(one_in, self.seed, chance.TRIANGLE, self.moment.number) == 0
        self.rules.deal(marked)
        if self.rules.all_play:
            self.kit.sounds.append("all_play")

    def is_consistent(self) -> bool:
        rules, phase = self.rules, self.moment.phase
        if len(self.setup) < _FIRST_PICTURISTS + rules.teams or phase == SCORES:
            return False
        if max(self.moment.gain, self.moment.moved) > 6:
            return False
        if READ <= phase <= VERDICT:
            return rules.in_play
        return phase in (RESULT, OVER) or not rules.must_roll

    def describe(self, view: "View") -> None:
        rules, say, phase = self.rules, self.kit.say, self.moment.phase
        if phase == OVER:
            view.race = Race(rules.track, "", "", [], [])
            view.title = view.title if any(rules.positions) or rules.over else say("nobody_moved")
            return
        team, opening = self.kit.team(rules.control), phase == OPENING
        view.task, view.caption = self._category_name(), say("team_turn", team)
        if self.limit:
            view.caption = f"{team} · {self.what_is_left()}"
        members = self.team_seats if opening else []
        lineups = [[str(seat + 1) for seat in seats] for seats in members]
        rolls = self._opening if opening else []
        view.race = Race(rules.track, rules.category, view.task, rolls, lineups)
        if phase != RESULT:
            view.who = rules.control
        if rules.all_play:
            on_paper = self.uses_pad and not view.on_pad  # unlike the game's other words
            view.who_draws = say("pad_locked_paper" if on_paper else "all_play")
        if phase in (READ, CLOCK):
            readers = [self.kit.player(seat) for seat in self.reader_seats()]
            view.readers = readers[self.secret.readings :]
            waiting = len(view.readers)
            view.reader = view.readers[0] if waiting and len(readers) > 1 and phase == READ else ""
            view.more_readers = phase == READ and waiting > 1
            view.next_reading = view.find("peek") if rules.all_play and waiting > 0 else None
            out = [self.kit.team(at) for at in range(rules.teams) if at not in rules.contenders]
            if out and rules.all_play:
                view.notices.append(say("out_of_word", ", ".join(out)))
        if phase == OPENING:
            self._describe_opening(view, team)
        elif phase == READ:
            self._describe_reading(view)
        elif phase == CLOCK:
            view.hint = view.task
            if self.clock.running:
                view.title = view.who_draws
            elif rules.all_play:
                view.hint = view.who_draws
        elif phase == FOUL:
            view.title, view.hint = say("who_fouled"), say("who_fouled_hint")
            view.clock = self.clock
            self._offer_teams(view, "foul")
            view.tools = self.offer(view, "cancel")
        elif phase == VERDICT:
            if self.clock.left(0):
                view.title = say("who_was_first" if rules.all_play else "did_they_guess")
        elif phase == RESULT:
            self._describe_result(view, team)
        else:
            view.die = self.moment.gain
            view.title = say("rolled", team, view.die)
            arrived = rules.on_finish(rules.control) and not self.ends_next
            view.hint = say("on_finish") if arrived else self._who_is_next()
            self._offer_word(view, "next_word")

    def _describe_opening(self, view: "View", team: str) -> None:
        kit, say = self.kit, self.kit.say
        view.title, view.caption = say("starts", team), say("opening_roll")
        view.hint = kit.count_off(self._people, say("opening_hint"))
        if self._people == 3:
            view.hint = say("trio_hint", kit.player(2))
        for number in range(self.rules.teams):
            label = say("draws", kit.player(self._picturist(number)))
            view.choose("picturist", label, number, number)
        self._offer_word(view, "first_word")

    def _describe_reading(self, view: "View") -> None:
        rules, say, readers = self.rules, self.kit.say, self.reader_seats()
        view.title = view.who_draws
        readings = self.secret.readings
        if not self.secret.all_have_read:
            view.reader_waits = True
            reader = self.kit.player(readers[min(readings, len(readers) - 1)])
            view.hint = say("all_read_hint" if len(readers) > 1 else "team_read_hint", reader)
            if self.secret.too_brief and not self.secret.held:
                view.notices.insert(0, say("hold_longer"))
        else:
            view.hint = say(_all_draw_key(view) if rules.all_play else "team_draw_hint")
        if view.secret:
            view.brief = say("pass_on" if len(readers) > 1 else "five_seconds")
        elif view.primary:
            view.brief = say(_all_draw_key(view)) if rules.all_play else view.task
        elif rules.all_play:
            view.brief = say("readers", ", ".join(view.readers))
        pads = view.artists[0].pads if view.on_pad and not rules.all_play else []
        if len(pads) == 1 and len(self.kit.status.pads) > 1:
            pad = f"{say('pad')} {pads[0] + 1}"
            view.hint = f"{pad} · {view.hint}"
            if view.brief and not view.secret:
                view.brief = f"{pad} · {view.brief}"
        if rules.on_finish(rules.control):
            view.notices.insert(0, say("can_win", self.kit.team(rules.control)))
        elif any(rules.on_finish(team) for team in range(rules.teams)):
            view.notices.insert(0, say("cannot_win"))

    def _describe_result(self, view: "View", team: str) -> None:
        rules, say = self.rules, self.kit.say
        view.tip = say("foul_rule") if view.outcome == "foul" else ""
        if rules.must_roll:
            view.hint = say("shake_to_roll")
            view.primary = view.on_shake = view.offer("roll", say("roll"))
        elif rules.over:
            self.offer_next(view, "to_winner")
        else:
            tied = view.outcome == "tie"
            view.hint = say("tie_hint") if tied else f"{say('has_die', team)} {self._who_is_next()}"
            self._offer_word(view, "next_word")

    def _offer_teams(self, view: "View", action_id: str) -> None:
        for team in self.rules.contenders:
            view.choose(action_id, self.kit.team(team), team, team)

    def _offer_word(self, view: "View", label: str) -> None:
        all_play = self.rules.all_play or self.rules.category == "AP"
        self.offer_next(view, label, "" if all_play else view.artist)

    def _category_name(self) -> str:
        term, category = self.term, self.rules.category
        uncategorised = self.rules.in_play and term is not None and term.category != category
        return self.kit.say("category_" + ("AP" if uncategorised else category))

    def _who_is_next(self) -> str:
        key = "game_over" if self.ends_next else "draws_next"
        return self.kit.say(key, self.kit.player(self.artist_seat()))


class TeamsSetup(GameSetup):
    MATCH = TeamsMatch
    OPTIONS = (
        Setting("people", 9, 4, tuple(range(MIN_PEOPLE, MAX_PEOPLE + 1)), label="players"),
        Setting("teams", 10, 2, (2, 3, 4, 5)),
        Setting("short_track", 11, 0, (0, 1), ("full", "short"), "track"),
        Setting("team_pad", 12, 0, (0, 1), ("paper", "pad"), "draw_on"),
    )
    HOUSE, ENDS = _HOUSE, _ENDS

    def __init__(self, kit: "Kit", game: str, replaces_game: bool) -> None:
        super().__init__(kit, game, replaces_game)
        chosen = [team for team in kit.members if team is not None]
        if chosen and MIN_PEOPLE < len(kit.members) <= MAX_PEOPLE:
            kit.settings["people"], kit.settings["teams"] = (
                len(kit.members),
                max(2, max(chosen) + 1),
            )

    def numbers(self, seed: int) -> "list[int]":
        numbers = super().numbers(seed) + [0] * self.kit.settings["teams"] + self.house_numbers()
        return numbers + self._chosen_teams()

    def estimate(self) -> "tuple[int, int]":
        """The number of words fits simulated games in which two words in five are guessed."""
        settings = self.kit.settings
        squares = len(SHORT_TRACK if settings["short_track"] else FULL_TRACK)
        return squares * (4 * settings["teams"] + 3) // 10, self.rule(_HOUSE[0]) + 10

    def _chosen_teams(self) -> "list[int]":
        """Each seat's team. Empty if the host has chosen none, or none that can play."""
        kit, people = self.kit, self.kit.settings["people"]
        if people == 3 or not kit.members:
            return []
        try:
            teams = lineup.members(people, kit.settings["teams"], kit.members)
        except RuleError:
            return []
        return _team_of_each(teams, people)

    def new_match(self) -> "Match":
        self.kit.sounds.append("roll")
        return super().new_match()

    def offer_options(self, view: "View") -> None:
        kit, counts = self.kit, self._team_counts()
        count = kit.settings["teams"] = min(kit.settings["teams"], counts[-1])
        each_has_one = all(team in kit.status.pads for team in range(count))
        fair = each_has_one or len(kit.status.pads) == 1  # a single pad is shared
        kit.settings.suggest("team_pad", int(fair or kit.status.phones))
        if kit.settings["team_pad"] and kit.status.pads and not (each_has_one or kit.status.phones):
            paper = kit.say("one_pad" if len(kit.status.pads) == 1 else "few_pads")
            view.hint = paper + "\n" + view.hint
        if any(team is not None for team in kit.members) and not self._chosen_teams():
            view.notices.append(kit.say("teams_counted_off"))
        self.offer_settings(view, self.OPTIONS[:1])
        view.option("teams", kit.say("teams"), str(count), len(counts) > 1)
        self.offer_settings(view, self.OPTIONS[2:])

    def step_option(self, name: str, by: int) -> None:
        if name == "teams":
            self.kit.settings.step(name, by, self._team_counts())
        else:
            super().step_option(name, by)

    def _team_counts(self) -> "tuple[int, ...]":
        return tuple(range(2, lineup.most_teams(self.kit.settings["people"]) + 1))


SETUP = TeamsSetup

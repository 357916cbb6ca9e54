"""`sketchglass party` in Chromium, on a cable to simulated units."""

import json

import pytest
from playwright.sync_api import expect

from sketchglass.store.deck import MOST_DECKS, open_decks
from sketchglass.store.drawing import Drawing
from sketchglass_host.decks import build_from_terms
from sketchglass_host.demo.artist import Artist
from sketchglass_host.demo.doodles import own_sketches
from sketchglass_host.demo.hands import PRESS_MS
from sketchglass_host.drawings.pictures import final_strokes
from sketchglass_host.sim import World
from support.lcd import SteadyHands
from support.page import served, wait_for
from support.party import alike, hosted, ink_of, ink_on, opacity_of
from support.phones import Phone

LIVE = "#cable[data-state=live]"


def phone_for_words(visit, link):
    phone = visit(link, (390, 700), ready="#words", has_touch=True, is_mobile=True)
    phone.get_by_text("Add your own words").tap()
    return phone


class Party:
    """Modelled time passes only when the test says so."""

    def __init__(self, sim, links, visit):
        self.sim, self._hands = sim, SteadyHands(sim.world, gestures=False)
        self.secret = ""
        self.host = visit(links["url"], ready=LIVE)
        self.tv = visit(links["tv"], (1280, 720), ready="[data-stage]")
        sim.hold_time()

    def settle(self):
        def ready():
            app = self.sim.table.app
            return app and app.screen.ready and app.screen.settled

        self.sim.ask(lambda: self.sim.world.run_until(ready, 60_000, 20))

    def tap(self, *actions):
        for action in actions:
            self.settle()
            self.sim.ask(lambda action=action: self._tap(action))
        self.settle()

    def _tap(self, action):
        app, world = self.sim.table.app, self.sim.world
        world.after(900, lambda: setattr(self, "secret", app.view.secret or self.secret))
        wish = next((one.id, one.arg) for one in app.view.actions if one.id == action)
        self._hands.tap(wish, 1000 if action == "peek" else PRESS_MS)
        world.run(500)

    def draw(self, number):
        """Returns as the table unit gets the last of it."""
        world, sketch = self.sim.world, own_sketches()[number]

        def draw():
            Artist(world, self.sim.pad).draw(sketch, 100)
            world.run(sketch.strokes[-1][-1][2] + 100)
            table, pad = self.sim.table.app.desk.drawing, self.sim.pad.app.link.drawing
            world.run_until(lambda: table.read() == pad.read())
            return ink_of(table)

        return self.sim.ask(draw)

    def job(self, section, button, answer):
        """Clicks on the host's page, and waits until the unit has started again."""
        self.host.locator(section).get_by_role("button", name=button).first.click()
        self.until(lambda: answer in self.host.locator("body").inner_text())
        self.settle()
        self.until(self.host.locator(LIVE).count)

    def until(self, condition):
        self.sim.wait_for(condition)

    def decks(self):
        decks, _ = open_decks(str(self.sim.table.drive / "decks"))
        found = {deck.name: {deck.term(n).text for n in range(deck.count)} for deck in decks}
        for deck in decks:
            deck.close()
        return found


@pytest.fixture
def party(visit, tmp_path):
    with served() as sim:
        sim.ask(sim.world.boot)
        with hosted(sim.usb.paths["table"], tmp_path) as links:
            party = Party(sim, links, visit)
            yield party
            party.tv.close()
            party.host.close()


def test_two_phones_add_words_and_one_is_drawn_on_the_big_screen(party, visit, tmp_path):
    sim, host, tv = party.sim, party.host, party.tv
    expect(tv.locator("#guests")).to_be_hidden()
    host.get_by_role("switch", name="Invite").click()
    expect(tv.get_by_alt_text("QR code")).to_be_visible()
    link = host.locator("#code a").inner_text()
    words = [["xylophone", "<i>walrus</i>"], ["Grandma’s teeth", "xylophone", "a & b"]]
    phones = [phone_for_words(visit, link) for _ in words]
    for phone, own in zip(phones, words, strict=True):
        for word in own:
            phone.get_by_label("Your word", exact=True).fill(word)
            phone.get_by_role("button", name="Add").tap()
            expect(phone.locator("#words li").first).to_have_text(word)
    for phone, own in zip(phones, words, strict=True):
        phone.reload()
        expect(phone.locator("#words li")).to_have_text(own[::-1])
        phone.close()
    expect(tv.locator("#count")).to_have_text("5")

    party.job("#guests", "Put them on the unit", "is on the unit with 4 terms")
    everyones = {*words[0], *words[1]}
    assert party.decks()["Guests"] == everyones

    party.tap("forehead", "begin", "peek", "start")
    assert party.secret in everyones
    drawn = party.draw(0)
    sim.skip(200)  # and no more: from here the simulator's clock stands still
    canvas = tv.locator("#paper canvas")
    wait_for(lambda: alike(ink_on(canvas), drawn))
    expect(canvas).to_be_visible()
    expect(tv.locator("#title")).to_have_text(sim.ask(lambda: sim.table.app.view.title))
    host.get_by_role("button", name="Show decks and names").click()
    expect(host.locator("#decks .answer")).to_contain_text("The hourglass is running")

    sim.ask(lambda: setattr(sim.table, "usb", False))
    ends_at = sim.ask(lambda: sim.table.app.evening.ends_at)
    expect(tv.locator("#trouble")).to_contain_text("off or unplugged")
    more = party.draw(1)
    assert not alike(more, drawn)
    sim.ask(lambda: setattr(sim.table, "usb", True))
    expect(host.locator("#cable")).to_contain_text("Waiting")
    party.until(lambda: alike(ink_on(canvas), more))
    assert sim.ask(lambda: sim.table.app.evening.ends_at) == ends_at
    expect(tv.locator("#trouble")).to_be_empty()

    party.tap("stop")
    party.until(lambda: tv.locator("[data-screen=verdict]").count())
    for page in (tv, host):
        heard = json.dumps([json.loads(frame) for frame in page.frames_heard], ensure_ascii=False)
        assert "qr" in heard and not any(word in heard + page.content() for word in everyones)
    party.tap("guessed")
    expect(tv.locator("#word")).to_have_text(party.secret)
    expect(tv.locator("#standings b", has_text="2")).to_have_count(2)

    party.tap("menu", "end_game")
    party.until(tv.locator("#wall figure").count)
    expect(tv.locator("#wall b")).to_have_text(party.secret)
    wait_for(lambda: alike(ink_on(tv.locator("#wall canvas")), more))
    host.locator("#drawings").evaluate(
        """(section) => new MutationObserver(() => (window.told += section.innerText))
            .observe(section, { childList: true, subtree: true })"""
    )
    party.job("#drawings", "Save the drawings", "1 drawing in")
    assert "Saving game 1 of 1" in host.evaluate("told")
    with host.expect_download() as download:
        host.locator("#drawings").get_by_role("link", name="Page").click()
    assert download.value.path().read_bytes() == next(tmp_path.glob("*/index.html")).read_bytes()
    assert download.value.suggested_filename == "sketchglass-game-001-page.html"
    expect(host.locator("#drawings a")).to_have_text(["Poster", "Film", "Page", "Record"])


def test_the_host_settles_a_list_corrects_a_word_and_names_the_players(party):
    host, tv = party.host, party.tv
    host.get_by_label("Word list").fill("cat,Katze\ndog,Hund\nowl,Eule")
    host.get_by_role("button", name="Read the list").click()
    expect(host.locator("#list .answer button").nth(1)).to_be_visible()
    assert "--" not in host.locator("#list").inner_text()
    host.locator("#list .answer button").nth(1).click()
    expect(host.locator("#cards img").first).to_have_attribute("alt", "Katze")
    party.job("#draft", "Put it on the unit", "“My words” is on the unit")

    host.get_by_label("Word list").fill("crab\neel")
    host.get_by_role("button", name="Read the list").click()
    party.job("#draft", "Put it on the unit", "“My words” on the unit has 3 terms")
    party.job("#question", "Keep both", "“My words 2” is on the unit")
    assert party.decks()["My words"] == {"Katze", "Hund", "Eule"}
    expect(host.get_by_label("Deck's name")).to_be_empty()

    host.locator("#decks li", has_text="My words 2").get_by_role("button", name="Edit").click()
    party.until(lambda: host.locator("#search:focus").count())
    host.get_by_label("Find a term").fill("cr")
    host.get_by_role("textbox", name="crab").fill("lobster")
    host.get_by_label("Deck's name").fill("Sea")
    party.job("#draft", "Put it on the unit", "“Sea” is on the unit")
    assert party.decks()["Sea"] == {"lobster", "eel"} and "My words 2" not in party.decks()

    host.get_by_text("Team names, and names kept on the unit").click()
    host.get_by_label("Player 2", exact=True).fill("<b>Bo")
    party.job("#names", "Save the names", "The names are on the unit")
    party.tap("settings", "more", "back", "forehead", "begin")
    party.until(lambda: tv.locator("[data-screen=read]").count())
    expect(tv.locator("#standings .name").nth(1)).to_have_text("<b>Bo")
    expect(tv.locator("#title")).to_contain_text("malt")
    expect(tv.locator("#full-screen")).to_have_text("Vollbild")


def test_a_full_unit_offers_to_remove_a_deck_and_then_takes_a_built_in_one(visit, tmp_path):
    decks = {f"{n}.sgd": build_from_terms(f"Deck {n}", ["owl"]).data for n in range(MOST_DECKS)}
    with (
        served(make_world=lambda: World(decks=decks)) as sim,
        hosted(sim.usb.paths["table"], tmp_path) as links,
    ):
        party = Party(sim, links, visit)
        party.job("#decks", "Show decks and names", "8 of 8")
        party.job("#decks", "Add Español", "at most 8 decks")
        assert "sketchglass" not in party.host.locator("dialog").inner_text()
        party.job("#question", "Deck 3", "Remove “Deck 3” and its 1 term")
        party.job("#question", "Remove it", "“Español” is on the unit")
        assert party.decks().keys() == {
            "Español",
            *(f"Deck {n}" for n in (0, 1, 2, 4, 5, 6, 7)),
        }
        party.tv.close()
        party.host.close()


def test_open_pages_carry_on_after_a_restart_with_their_words_and_corrections(
    silent_port, visit, tmp_path
):
    def start():
        return hosted(str(silent_port.path), tmp_path / "out", tmp_path)

    def add(word):
        phone.get_by_label("Your word", exact=True).fill(word)
        phone.get_by_role("button", name="Add").tap()
        expect(phone.locator("#words li").first).to_have_text(word)

    with start() as links:
        host = visit(links["url"], ready="#cable[data-state]")
        tv = visit(links["tv"], ready="[data-stage]")
        host.get_by_role("switch", name="Invite").click()
        phone = phone_for_words(visit, host.locator("#code:visible a").inner_text())
        add("owl")
        add("walruss")
        host.get_by_label("Word list").fill("lighthuose\nkite\nseal")
        host.get_by_role("button", name="Read the list").click()
        host.get_by_role("textbox", name="lighthuose").fill("lighthouse")
        host.get_by_role("textbox", name="seal").fill("")
        host.get_by_label("Deck's name").fill("Seaside")
        host.keyboard.press("Enter")
        expect(host.locator("#draft-name")).to_have_text("Seaside: 2 terms")
    expect(tv.locator("#trouble")).to_contain_text("has stopped")

    with start() as again:
        assert again == links | {"join": phone.url}
        phone.get_by_role("button", name="Take back: walruss").tap()
        expect(phone.get_by_label("Your word", exact=True)).to_have_value("walruss")
        expect(tv.locator("#count")).to_have_text("1")
        expect(tv.locator("#trouble")).to_be_empty()
        add("walrus")

        host.get_by_role("textbox", name="kite").fill("red kite")
        host.keyboard.press("Enter")
        expect(host.locator("#cards img")).to_have_count(2)
        expect(host.get_by_alt_text("red kite")).to_be_visible()
        expect(host.get_by_alt_text("lighthouse")).to_be_visible()
        host.locator("#file").set_input_files({"name": "a.txt", "mimeType": "", "buffer": b"ant"})
        expect(host.get_by_role("dialog")).to_contain_text("3 corrections")
        host.get_by_role("button", name="Cancel").click()
        expect(host.locator("#draft-name")).to_have_text("Seaside: 2 terms")

        host.get_by_role("button", name="Check the words").click()
        assert "walrus" not in host.content() + str(host.frames_heard)
        host.get_by_role("button", name="Show the words").click()
        host.locator("#hat-words").get_by_label("owl").fill("")
        host.keyboard.press("Enter")
        expect(tv.locator("#count")).to_have_text("1")
        host.get_by_role("button", name="Undo").click()
        expect(host.locator("#hat-words input")).to_have_count(2)
        for page in (host, tv, phone):
            page.close()


def test_the_hosts_messages_stay_true_after_other_jobs(party):
    host = party.host
    host.get_by_label("Word list").fill("crab\neel")
    host.get_by_role("button", name="Read the list").click()
    party.job("#draft", "Put it on the unit", "“My words” is on the unit")
    host.locator("#decks li", has_text="My words").get_by_role("button", name="Remove").click()
    party.job("#question", "Remove it", "“My words” is no longer on the unit")
    expect(host.locator("#list .answer")).to_be_empty()

    host.locator("#new-player input").fill("Gus")
    host.keyboard.press("Enter")
    host.get_by_text("Team names, and names kept on the unit").click()
    host.get_by_label("Player 1", exact=True).fill("Finn")
    party.job("#names", "Keep the list", "What you typed in the boxes is not")


def test_a_phone_shows_the_picture_clue_and_who_has_left(party, visit):
    party.host.get_by_role("switch", name="Invite").click()
    link = party.host.locator("#code:visible a").inner_text()
    phones = [Phone(visit, link, name) for name in ("Ada", "Bo", "Cy", "Di")]
    kit = party.sim.table.app.evening.kit
    party.sim.ask(lambda: kit.choose_deck(next(d for d in kit.decks if d.name == "Pictures")))
    party.until(lambda: kit.player(3) == "Di")
    party.tap("forehead", "begin", "peek", "start", "stop", "nobody", "start")
    artist = phones[party.sim.table.app.view.who].page
    party.until(artist.locator("#clue canvas").is_visible)
    assert opacity_of(artist.locator("#clue canvas")).any()

    party.tap("pause", "menu", "seats", "more", "game")
    party.until(artist.locator("#standings .away").count)
    expect(artist.locator("#standings .away")).to_have_count(1)


# As a socket does that has lost its network: it takes messages, and they never arrive.
SWALLOW = """() => {
  const send = WebSocket.prototype.send;
  WebSocket.prototype.send = function (text) {
    if (window.cut) window.dead = this;
    else send.call(this, text);
  };
  window.cut = true;
}"""
DOTS = """(surface, count) => {
  const { left, top, width, height } = surface.querySelector("canvas").getBoundingClientRect();
  for (let dot = 0; dot < count; dot++) {
    const at = { clientX: left + (width * (dot % 30)) / 30, clientY: top + (height * dot) / count };
    for (const kind of ["pointerdown", "pointerup"]) {
      surface.dispatchEvent(new PointerEvent(kind, { pointerId: 1, ...at }));
    }
  }
}"""


def start_a_word_and_cut_off_its_artist(party, visit):
    party.host.get_by_role("switch", name="Invite").click()
    link = party.host.locator("#code:visible a").inner_text()
    phones = [Phone(visit, link, name) for name in ("Ada", "Bo", "Cy", "Di")]
    app = party.sim.table.app
    party.until(lambda: app.evening.kit.player(3) == "Di")
    party.tap("forehead", "begin", "peek", "start")
    artist = phones[app.view.who]
    party.until(artist.page.locator("#pad[data-mode=draw]").is_visible)
    artist.page.evaluate(SWALLOW)
    artist.draw((100, 160), (200, 160), (300, 160))
    return artist


def test_a_phone_that_is_back_only_for_the_next_word_says_that_its_ink_came_too_late(party, visit):
    artist = start_a_word_and_cut_off_its_artist(party, visit)
    artist.page.evaluate("window.dead.onmessage = null")
    party.tap("stop", "guessed", "next")
    artist.page.evaluate("window.cut = false; window.dead.close()")
    expect(artist.page.locator("#trouble")).to_contain_text("last drawing may be missing")


def test_all_that_a_phone_drew_and_erased_out_of_reach_arrives_after_the_verdict(party, visit):
    artist, app = start_a_word_and_cut_off_its_artist(party, visit), party.sim.table.app
    line, strip = ink_on(artist.canvas), artist.page.get_by_role("button", name="Erase")
    strip.tap()
    assert not ink_on(artist.canvas).any()
    strip.dispatch_event("pointerdown")
    wait_for(lambda: alike(ink_on(artist.canvas), line))
    strip.tap()
    artist.page.locator("#surface").evaluate(DOTS, 900)
    drawn = ink_on(artist.canvas)
    party.tap("stop", "guessed")
    party.until(artist.page.locator("#pad[data-mode=answer]").is_visible)
    assert not app.pad_sync.drawing.size

    artist.page.evaluate("window.cut = false; window.dead.close()")

    def strokes():
        return final_strokes(Drawing(bytes(party.sim.ask(app.pad_sync.drawing.read))))

    party.until(lambda: len(strokes()) >= 900)
    assert [len(stroke.points) for stroke in strokes()] == [1] * 900
    assert alike(ink_on(artist.canvas), drawn)
    expect(artist.page.locator("#trouble")).to_be_empty()
    party.until(lambda: any(picture.drawn_size for picture in app.pad_sync.gallery.entries))


def end_a_game_out_of_reach(party):
    """Returns the host's page's note about it."""
    note = party.host.locator("#lacks-ink")
    party.tap("forehead", "begin", "peek", "start")
    party.sim.world.air.loss = 1
    party.sim.ask(lambda: Artist(party.sim.world, party.sim.pad).draw(own_sketches()[0], 100))
    party.sim.ask(lambda: party.sim.world.run(8000))
    party.tap("foul", "menu", "end_game")
    party.until(note.is_visible)
    return note


def test_saving_before_the_pad_is_back_asks_first_and_saving_again_explains_its_folder(party):
    note = end_a_game_out_of_reach(party)
    party.host.get_by_role("button", name="Save the drawings").click()
    party.job("#question", "Save without them", "are not in these files")
    expect(note).to_be_visible()
    party.sim.world.air.loss = 0
    party.sim.ask(lambda: party.sim.world.run(5000))
    expect(note).to_be_visible()
    party.tap("game")
    party.until(note.is_hidden)
    party.job("#drawings", "Save the drawings", "1 drawing in")
    expect(party.host.locator("#drawings")).to_contain_text("game-001 already holds")


def test_the_hosts_poster_asks_for_a_missing_pad_and_gains_its_ink_in_the_next_game(party):
    note, poster = end_a_game_out_of_reach(party), party.host.locator("#last img")
    party.tap("forehead", "begin")
    before = poster.get_attribute("src")
    expect(note).to_be_visible()
    party.sim.world.air.loss = 0
    party.until(lambda: note.is_hidden() and poster.get_attribute("src") != before)

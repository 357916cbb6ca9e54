"""The party's command and listeners, with no browser and no unit."""

import ast
import asyncio
import json
import re
import signal
import subprocess
import tomllib
import urllib.error
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from click.testing import CliRunner

from sketchglass.lang import LANGUAGES
from sketchglass_host import decks
from sketchglass_host.cli import sketchglass
from sketchglass_host.decks import build_from_terms
from sketchglass_host.party import hat, launch
from sketchglass_host.party.advice import for_page
from sketchglass_host.party.cable import Cable
from sketchglass_host.party.reports import ASK
from sketchglass_host.web import texts
from support.page import COMMAND, wait_for
from support.party import ask, do, hosted
from support.usb import Bench


@pytest.fixture
def links(silent_port, tmp_path):
    with hosted(str(silent_port.path), tmp_path) as links:
        yield links


def test_the_command_says_where_it_is_asks_the_unit_and_keeps_unflashed_words(
    silent_port, tmp_path
):
    command = [*COMMAND, "party", "--json", "--no-browser"]
    command += ["--port", silent_port.path, "--out", tmp_path, "--lan-address", "127.0.0.1"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    with subprocess.Popen(command, **pipes) as process:
        try:
            links = json.loads(process.stdout.readline())
            assert sorted(links) == ["join", "tv", "url"] and links["join"] is None
            assert b'id="hourglass"' in ask(links["tv"])[1]
            assert wait_for(lambda: silent_port.read(1)) == ASK
            ask(do(links, "guests", on=True)["link"] + "words", "Bär".encode())
            process.send_signal(signal.SIGINT)
            more, talk = process.communicate(timeout=60)
        finally:
            process.kill()
    assert (process.returncode, more, "guests-1.txt" in talk) == (0, "", True)
    assert (tmp_path / "guests-1.txt").read_text("utf-8") == "Bär\n"
    assert ["Bär" in path.read_text("utf-8") for path in Path.home().rglob("hat.json")] == [True]


def test_a_port_that_is_not_there_is_named(tmp_path):
    result = CliRunner().invoke(sketchglass, ["party", "--port", str(tmp_path / "none")])
    assert (result.exit_code, "There is no port" in result.stderr) == (1, True)


def test_it_finds_an_eink_unit_and_asks_before_a_deck_shrinks(monkeypatch, tmp_path):
    own = build_from_terms("Sea", ["crab", "eel", "kelp", "seal"]).data
    with Bench(monkeypatch, table="eink", pad=False, decks={"sea.sgd": own}) as bench:

        def host():
            with hosted(None, tmp_path) as links:
                draft = do(links, "read", file="Sea", data="b3ds", options={})["draft"]
                question = do(links, "flash", draft=draft, sure=False)
                assert do(links, "add_to_deck", draft=draft)["count"] == 5
                return question

        assert "has 4 terms, and this one has 1" in bench.beside(host)["question"]
        assert sorted(bench.decks()["Sea"]) == ["crab", "eel", "kelp", "owl", "seal"]


def test_the_guests_link_only_adds_words_and_only_while_it_is_on(links):
    link = do(links, "guests", on=True)["link"]
    site = link.rsplit("/", 2)[0]
    assert json.loads(ask(link + "words", b"  ice \n cream ")[1]) == {"word": "ice cream"}
    for text, why in ((b"x" * 41, "too_long"), (b" ", "unusable"), (b"a\xff", "unusable")):
        assert ask(link + "words", text) == (422, json.dumps({"refused": why}).encode())
    assert ask(link + "words", b"x" * 2000)[0] == 413
    for name in ("words", "tv", "tv-news", "host-news", "host.js", "saved/0"):
        assert ask(link + name)[0] == 404
    assert ask(link + "do/look", b"{}")[0] == ask(site + "/wrong/words", b"owl")[0] == 404
    assert ask(link + "words", b"owl", Origin="http://elsewhere.invalid")[0] == 403

    do(links, "guests", on=False)
    with pytest.raises(urllib.error.URLError):
        ask(link)
    assert do(links, "guests", on=True)["link"].split("/")[3] != link.split("/")[3]


@pytest.mark.parametrize("action", ["words", "take-back"])
def test_a_phone_that_sends_too_fast_is_told_to_wait(action, silent_port, tmp_path, monkeypatch):
    monkeypatch.setattr(launch, "Hat", lambda file: hat.Hat(lambda: 0.0, file))
    with hosted(str(silent_port.path), tmp_path) as links:
        link = do(links, "guests", on=True)["link"]
        answers = [ask(link + action, b"owl %d" % n)[0] for n in range(hat.BURST + 2)]
        assert answers == [200] * hat.BURST + [429] * 2
        assert len(do(links, "show_hat")["words"]) == hat.BURST * (action == "words")


@pytest.mark.parametrize(("limit", "why"), [("MOST_EACH", "enough"), ("MOST_WORDS", "hat_full")])
def test_a_phone_is_held_to_the_number_of_words(limit, why, links, monkeypatch):
    monkeypatch.setattr(hat, limit, 1)
    link = do(links, "guests", on=True)["link"]
    assert ask(link + "words?receipt=a", b"owl")[0] == 200
    assert json.loads(ask(link + "words", b"eel")[1]) == {"refused": why}
    assert ask(link + "take-back?receipt=a", b"")[0] == ask(link + "words", b"eel")[0] == 200


def test_a_failure_while_following_the_cable_ends_the_party_loudly(
    silent_port, tmp_path, monkeypatch
):
    async def fail(cable, repl):
        raise ZeroDivisionError

    async def serve():
        async with launch.party(launch.Options(str(silent_port.path), tmp_path)):
            await asyncio.sleep(30)

    monkeypatch.setattr(Cable, "_listen", fail)
    with pytest.raises(ExceptionGroup) as failure, ThreadPoolExecutor(1) as pool:
        pool.submit(asyncio.run, serve()).result()
    assert failure.group_contains(ZeroDivisionError)


@pytest.mark.parametrize(
    ("message", "shown", "buttons"),
    [
        (
            'Not read: "--font". See --column all.',
            'Not read: "--font". See “Take every column”.',
            1,
        ),
        ("a heading (--literal keeps it)", "a heading (“Take every line as it is” keeps it)", 1),
        ("No glyph. Install a font, or name its file with --font.", "No glyph. Install a font.", 0),
        ("no glyph for Hebrew: add it with --font", "no glyph for Hebrew", 0),
        (
            "It's full. Remove 1 with `sketchglass deck remove NAME`: 'a. b' (1.5 KiB).",
            "It's full.",
            0,
        ),
        (
            "Cannot listen on 10.0.0.2. Change --lan-address or --lan-port.",
            "Cannot listen on 10.0.0.2.",
            0,
        ),
        ("Too old. Update it with `sketchglass install table`.", None, 0),
    ],
)
def test_advice_for_the_command_line_becomes_a_button_or_is_left_out(message, shown, buttons):
    text, offered = for_page(message)
    assert (text, len(offered)) == (shown or message, buttons)


def test_no_message_of_the_list_reader_names_an_option_on_the_page():
    """Every text in the reader's source that names one, with its blanks filled in."""
    messages = []
    for path in Path(decks.__file__).parent.rglob("*.py"):
        tree = ast.parse(path.read_text("utf-8"))
        for node in ast.walk(tree):
            if isinstance(node, ast.JoinedStr):  # joins its parts, and keeps them out of the walk
                parts = [getattr(part, "value", "") for part in node.values]
                node.values = []
                messages.append("".join(part if type(part) is str else "x" for part in parts))
            elif isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
                node.value.value = ""  # a docstring
            elif isinstance(node, ast.Constant) and isinstance(node.value, str):
                messages.append(node.value)
    advice = [text for text in messages if re.search(r"[ (]--[a-z]{3}", text)]
    assert len(advice) > 10
    # A message may continue one that another part of the reader begins.
    shown = [for_page(f"Cause. Or: {text}")[0] for text in advice]
    assert [text for text in shown if re.search("--[a-z]", text)] == []


def test_the_hat_limits_rate_and_number():
    now = [0.0]
    words = hat.Hat(lambda: now[0])
    for _ in range(hat.BURST):
        words.take_turn("Ada")
    with pytest.raises(hat.RefusedError, match="too_fast"):
        words.take_turn("Ada")
    words.take_turn("Bo")
    now[0] += 1
    words.take_turn("Ada")

    for count in range(hat.MOST_WORDS):
        words.add(str(count // hat.MOST_EACH), "owl")
        if count == hat.MOST_EACH:
            with pytest.raises(hat.RefusedError, match="enough"):
                words.add("0", "owl")
    with pytest.raises(hat.RefusedError, match="hat_full"):
        words.add("Eli", "owl")


def test_the_hosts_listener_refuses_other_sites_and_names_what_is_wrong(links):
    assert ask(links["tv"], Host="elsewhere.invalid")[0] == 403
    assert ask(links["url"] + "do/look", b"{}", Origin="http://elsewhere.invalid")[0] == 403
    assert (
        do(links, "guests", on="yes") == do(links, "mend", draft=1, place=0, text="\ud800") == 400
    )
    assert "no longer open" in do(links, "flash", draft=7, sure=True)["error"]
    assert "No guest" in do(links, "flash_guests", sure=True)["error"]
    assert "16 fit" in do(links, "names", names={"players": ["x" * 17]})["error"]
    assert "'font'" in do(links, "read", file="a", data="b3ds", options={"font": "a.ttf"})["error"]
    assert "empty" in do(links, "read", file="a.txt", data="", options={})["error"]
    assert do(links, "read", file="../sea.txt", data="b3ds", options={})["name"] == "sea"


@pytest.mark.parametrize("language", LANGUAGES[1:])
def test_the_pages_have_every_text_in_every_language(language):
    english, own = (
        tomllib.loads(Path(texts.__file__).with_name(f"{code}.toml").read_text("utf-8"))
        for code in ("en", language)
    )
    for page, said in english.items():
        assert own[page].keys() == said.keys()
        assert all(own[page][key].count("{") == text.count("{") for key, text in said.items())

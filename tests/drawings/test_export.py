import json
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner
from PIL import Image, ImageSequence

from sketchglass.store.drawing import ERASE, RESTORE, Drawing
from sketchglass.store.gallery import Entry, gallery_bytes
from sketchglass_host.cli import sketchglass
from sketchglass_host.drawings import export_gallery, file_stem
from sketchglass_host.drawings.game import Game
from sketchglass_host.drawings.poster import credit_line
from support.sketches import circle, sketch

LEFT = [(40, y) for y in range(20, 300, 10)]
RIGHT = [(440, y) for y in range(20, 300, 10)]
AWKWARD = '../<script>alert("x")</script> & $cards \x07'


def inked(image, x, y):
    scale = image.width // 480
    return image.convert("L").getpixel((x * scale, y * scale)) < 60


def run(*arguments):
    return CliRunner().invoke(sketchglass, ["drawings", *map(str, arguments)])


def test_stills_show_the_end_and_the_animation_how_it_came_about(tmp_path):
    drawing = sketch(LEFT, ERASE, RIGHT, [(240, 160)])
    export_gallery([Entry(0, drawing, "door", "Ann", "Bo")], tmp_path)
    with Image.open(tmp_path / "01-door.png") as still:
        assert inked(still, 440, 100) and inked(still, 240, 160) and not inked(still, 40, 100)
    assert len(ElementTree.parse(tmp_path / "01-door.svg").findall(".//{*}path")) == 2
    with Image.open(tmp_path / "01-door.gif") as gif:
        seen = [(inked(f, 40, 100), inked(f, 440, 100)) for f in ImageSequence.Iterator(gif)]
    changes = [now for now, before in zip(seen, [None, *seen], strict=False) if now != before]
    assert changes == [(False, True), (False, False), (True, False), (False, False), (False, True)]


@pytest.mark.parametrize("ending", [[ERASE], [ERASE, RESTORE]])
def test_a_picture_erased_at_the_end_is_still_shown(tmp_path, ending):
    export_gallery([Entry(0, sketch(LEFT, *ending), "door", "Ann", "")], tmp_path)
    with Image.open(tmp_path / "01-door.png") as still:
        assert inked(still, 40, 100)


@pytest.mark.parametrize(
    ("word", "stem"),
    [("../../etc", "03-etc"), ("CON", "03-CON"), ("?", "03"), ("Äpfel: 苹果", "03-Äpfel-苹果")],
)
def test_a_word_becomes_a_harmless_file_name(word, stem):
    assert file_stem(3, word) == stem


def test_a_gallery_file_becomes_a_folder_and_another_game_never_overwrites_it(tmp_path):
    file, out = tmp_path / "game-001.sgg", tmp_path / "out"
    folders = []
    for word in (AWKWARD, AWKWARD, "sun"):
        on_paper = Entry(1, Drawing(), "paper", "Bo", "Ann")
        file.write_bytes(
            gallery_bytes([Entry(0, sketch(circle(99, 99, 9)), word, "Ann", ""), on_paper])
        )
        result = run(file, "--out", out, "--json")
        assert ("game-001 already holds" in result.stderr) == (word == "sun")
        (gallery,) = json.loads(result.stdout)["galleries"]
        assert gallery["drawings"] == [{"word": word, "artist": "Ann", "guesser": None}]
        folders.append(gallery["folder"])
    assert folders == [str(out / name) for name in ("game-001", "game-001", "game-001-2")]
    suffixes = sorted(path.suffix for path in (out / "game-001").iterdir())
    assert suffixes == [".csv", ".gif", ".gif", ".html", ".png", ".png", ".sgg", ".svg"]
    (svg,) = (out / "game-001").glob("*.svg")
    assert ElementTree.parse(svg).find("{*}title").text == AWKWARD.replace("\x07", "\ufffd")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "not a Sketchglass gallery"),
        (b"SGGL\x03" + bytes(20), "newer Sketchglass"),
        (b"SGGL\x01" + bytes(20), "damaged"),
    ],
)
def test_an_unreadable_file_is_named_and_nothing_is_written(tmp_path, data, cause):
    (tmp_path / "bad.sgg").write_bytes(data)
    result = run(tmp_path / "bad.sgg", "--out", tmp_path / "out")
    assert result.exit_code == 1 and cause in result.stderr and "bad.sgg" in result.stderr
    assert not (tmp_path / "out").exists()


def test_an_all_play_credits_its_winner_and_its_files_have_the_records_number(tmp_path):
    entries = [Entry(2, sketch([(5, 5), (90, 90)]), "cat", name, "Owls") for name in ("Ada", "Cy")]
    sheet = [
        {"scores": [["Bats", 0, False], ["Owls", 3, True]]},
        {
            "1": ["dog", "", "Bo", "Bats", "guessed", 900],
            "2": ["cat", "", "Ada, Cy", "Owls", "guessed", 900, [["Ada", 0], ["Cy", 0]]],
        },
    ]
    page = export_gallery(entries, tmp_path, scoresheet=sheet).read_text("utf-8")
    assert [credit_line(Game(entries, sheet), each) for each in entries] == ["Ada", "Cy → Owls"]
    sheets = page.split("<section>")[1].split("</section>")[0].split("</div>")
    assert ["Owls" in each for each in sheets[:2]] == [False, True]
    assert "\n2,cat," in (tmp_path / "record.csv").read_text("utf-8")
    assert {file.name for file in tmp_path.glob("*.svg")} == {"02-cat.svg", "02-cat-2.svg"}

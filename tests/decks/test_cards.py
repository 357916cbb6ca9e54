"""What a card carries beside its term: a picture, a hint, a theme."""

import io
import json
import random

import pytest
from PIL import Image, ImageDraw

from sketchglass.store.deck import MOST_GROUPS, PICTURE_SIDE
from sketchglass_host.decks import build_from_file, read_deck
from sketchglass_host.decks.fonts import missing_glyphs
from sketchglass_host.decks.pictures import emoji_picture, picture_image
from sketchglass_host.decks.unpacking import unpack_deck
from sketchglass_host.errors import UserError
from support.lists import brief, xlsx


def triangle(kind="PNG", mode="RGB", paper="white"):
    """Wider than tall, and dark in its lower left half."""
    image = Image.new("RGBA", (300, 150), paper)
    ImageDraw.Draw(image).polygon([(0, 0), (0, 149), (299, 149)], "black")
    file = io.BytesIO()
    image.convert(mode).save(file, kind)
    return file.getvalue()


def on_the_unit(built, field):
    return {term.text: getattr(term, field) for term in read_deck(built.data).terms}


@pytest.mark.parametrize(
    ("line", "text", "sign"),
    [
        ("birthday cake 🎂", "birthday cake", "🎂"),
        ("🎂birthday cake", "birthday cake", "🎂"),
        ("🎂", "birthday cake", "🎂"),
        ("party 🎉🎂", "party", "🎉"),
        ("heart ❤️", "heart", "❤"),
        ("wave 👋🏽", "wave", "👋"),
        ("Lego®", "Lego®", ""),
    ],
)
def test_an_emoji_beside_a_term_is_its_picture(load, line, text, sign):
    pictures = on_the_unit(load("a.txt", f"{line}\nowl"), "picture")
    assert pictures == {text: emoji_picture(sign), "owl": b""}
    assert bool(pictures[text]) == bool(sign)


@pytest.mark.parametrize(
    ("name", "image"),
    [
        ("a.png", triangle()),
        ("a.png", triangle(mode="RGBA", paper=(0, 0, 0, 0))),
        ("a.JPG", triangle("JPEG")),
        ("a.gif", triangle("GIF")),
    ],
    ids=["png", "transparent", "jpeg", "gif"],
)
def test_an_image_file_keeps_its_shape_and_proportions(load, save, name, image):
    save(name, image)
    built = load("a.csv", f"word,picture\nramp,{name}\nowl,🦉")
    shown = picture_image(on_the_unit(built, "picture")["ramp"])
    assert shown.size == (PICTURE_SIDE, PICTURE_SIDE)
    assert [shown.getpixel(at) for at in ((10, 50), (70, 30), (10, 70))] == [0, 255, 255]


@pytest.mark.parametrize(
    ("cell", "cause"),
    [
        ("gone.png", "is not there"),
        ("cut.png", "not a whole PNG"),
        ("a.json", "not a whole PNG"),
        ("https://example.org/a.png", "web address"),
        ("a nice one", "no emoji"),
        ("nul\0.png", "not"),
        ("x" * 300 + ".png", "not"),
    ],
)
def test_a_picture_that_cannot_be_used_is_named_and_its_term_stays(load, save, cell, cause):
    save("cut.png", triangle()[:200])
    built = load("a.json", json.dumps([{"word": "owl", "picture": cell}, {"word": "fork"}]))
    assert on_the_unit(built, "picture") == {"owl": b"", "fork": b""}
    assert cause in built.warnings[0]


def test_the_picture_deck_has_200_different_pictures_named_in_four_languages():
    editions = unpack_deck(build_from_file("pictures").data).editions
    assert [edition.language for edition in editions] == ["en", "de", "fr", "es"]
    for _, _, terms in editions:
        assert len({t.text for t in terms}) == len({t.picture for t in terms}) == len(terms) >= 200
        assert all(t.picture and t.theme and not missing_glyphs(t.text) for t in terms)
    assert "Katze" in [term.text for term in build_from_file("pictures", language="de").terms]


@pytest.mark.parametrize(
    ("name", "content", "options"),
    [
        ("a.csv", "word,hint\nle phare,lighthouse\nla vache,cow", {}),
        ("a.csv", "notes;Übersetzung;Wort\nnew;lighthouse;le phare\nold;cow;la vache", {}),
        ("a.csv", "French,English\nle phare,lighthouse\nla vache,cow", {"column": "French"}),
        ("a.csv", "word,x,y\nle phare,a,lighthouse\nla vache,b,cow", {"hint": "y"}),
        ("a.txt", "le phare\tlighthouse\nla vache\tcow", {}),
        ("a.txt", "#separator:tab\n#html:true\nle phare\t<b>lighthouse</b>\nla vache\tcow", {}),
        ("a.json", '{"le phare": "lighthouse", "la vache": "cow"}', {}),
        ("a.yml", "- {front: le phare, back: lighthouse}\n- {front: la vache, back: cow}", {}),
    ],
)
def test_a_second_column_is_the_hint_and_initials_pass_over_articles(load, name, content, options):
    built = load(name, content, **options)
    assert on_the_unit(built, "hint") == {"le phare": "lighthouse", "la vache": "cow"}
    assert [term.initial for term in built.terms] == ["P", "V"]
    assert not any(term.hint for term in load(name, content, **options | {"hint": "none"}).terms)


def test_a_hint_is_shortened_or_left_out_with_a_warning(load):
    built = load("a.csv", f"word,hint\nowl,{'it hoots ' * 20}\nfork,叉子")
    hints = on_the_unit(built, "hint")
    assert len(hints["owl"]) <= 60 and hints["owl"].endswith("…") and hints["fork"] == ""
    assert "shortened" in built.warnings[0] and "--font" in built.warnings[1]


@pytest.mark.parametrize("text", ["owl\nfork", "word,level\nowl,easy\nfork,hard"])
def test_asking_for_hints_that_are_not_there_is_refused(load, text):
    with pytest.raises(UserError, match="hint"):
        load("a.csv", text, hint="meaning")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", "word,theme\nsoup,Food\nJaws,Film\njam,food"),
        ("a.csv", "word,category\nsoup,Food\nJaws,Film\njam,Food"),
        ("a.csv", "Food,Film\nsoup,Jaws\njam,"),
        ("a.txt", "Food:\nsoup\njam\n\nFilm:\nJaws"),
        ("a.txt", "soup #food\nJaws #film\njam #food"),
        ("a.md", "## Food\n- soup\n- jam\n## Film\n- Jaws"),
        ("a.md", "- Food\n  - soup\n  - jam\n- Film\n  - Jaws"),
        ("a.json", '{"food": ["soup", "jam"], "film": ["Jaws"]}'),
        ("a.xlsx", xlsx(Food=[["soup"], ["jam"]], Film=[["Jaws"]])),
    ],
    ids=lambda value: str(value)[:12] if isinstance(value, str) else "",
)
def test_labels_that_are_no_category_become_themes(load, name, content):
    assert on_the_unit(load(name, content), "theme") == {
        "soup": "Food",
        "jam": "Food",
        "Jaws": "Film",
    }


def test_of_too_many_themes_the_smallest_go_and_their_terms_stay(load):
    rows = [f"word {n},Theme {n}" for n in range(100)] + ["owl,Theme 99"]
    built = load("a.csv", "\n".join(["word,theme", *rows]))
    themes = on_the_unit(built, "theme")
    assert (len(themes), len(set(themes.values()))) == (101, MOST_GROUPS)
    assert themes["owl"] == "Theme 99" and "smallest themes" in built.warnings[0]


@pytest.fixture
def rich_list(save):
    save("ramp.png", triangle())
    rows = ["ramp,=steep,Street,ramp.png", "owl,hoots,Wood,🦉", "fork,,,"]
    return save("rich.csv", "\n".join(["word,hint,theme,picture", *rows]))


@pytest.mark.parametrize("name", ["back.csv", "back.tsv"])
def test_an_export_keeps_pictures_hints_and_themes(deck_command, rich_list, tmp_path, name):
    deck_command("build", rich_list)
    (tmp_path / "ramp.png").unlink()
    deck_command("export", "rich.sgd", "--out", name)
    assert brief(build_from_file(name)) == "fork | ramp | owl"
    assert build_from_file(name).data == (tmp_path / "rich.sgd").read_bytes()


def test_a_preview_shows_each_picture_and_hint(deck_command, save):
    def cards(row):
        deck_command("preview", save("a.csv", f"word,hint,picture\n{row}"), "--out", "a.png")
        with Image.open("a.png") as sheet:
            return sheet.convert("L")

    owl = cards("owl,hoots,🦉")
    corner = owl.crop((20, 22, 20 + PICTURE_SIDE, 22 + PICTURE_SIDE))
    assert [grey < 128 for grey in corner.tobytes()] == [
        grey < 128 for grey in picture_image(emoji_picture("🦉")).tobytes()
    ]
    assert owl.tobytes() != cards("owl,flies,🦉").tobytes()


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "GIF", "WEBP", "BMP", "TIFF"])
def test_a_damaged_image_never_stops_the_import(load, save, kind):
    chance, whole = random.Random(kind), triangle(kind, "L")
    for number in range(25):
        damaged = bytearray(whole)
        damaged[chance.randrange(min(len(whole), 130))] = chance.choice([0, 1, 127, 255])
        save(f"{number}.png", damaged)
    rows = (f"ramp {number},{number}.png" for number in range(25))
    assert len(load("a.csv", "\n".join(["word,picture", *rows])).terms) == 25


def test_a_large_photo_is_made_small_before_it_is_copied(load, tmp_path, monkeypatch):
    photo, exif = Image.open(io.BytesIO(triangle(mode="L"))).resize((4000, 2000)), Image.Exif()
    exif[0x0112] = 3  # taken upside down
    photo.save(tmp_path / "a.png", exif=exif)
    copied, convert = [], Image.Image.convert
    monkeypatch.setattr(
        Image.Image, "convert", lambda image, *a: copied.append(image.width) or convert(image, *a)
    )
    shown = picture_image(load("a.csv", "word,picture\nramp,a.png").terms[0].picture)
    assert [shown.getpixel(at) for at in ((10, 50), (70, 30))] == [255, 0]
    assert max(copied) == 2000

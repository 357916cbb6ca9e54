import io
import json
import random
import struct
import subprocess
from binascii import crc32
from pathlib import Path

import pytest

import sketchglass
from sketchglass.store.deck import Deck, DeckError, open_decks, picture_rows
from sketchglass.text import TERM_FONTS
from sketchglass.text.font import pack_font
from sketchglass_host.decks import Term, build_deck, build_from_file, read_deck
from sketchglass_host.decks.shipped import FOLDER, LANGUAGES, ON_REQUEST
from sketchglass_host.decks.unpacking import unpack_deck
from sketchglass_host.decks.writer import Edition, pack_deck
from support.micropython import micropython_path

FROZEN = Path(__file__).parent / "version-1.sgd"
FROZEN_2 = FROZEN.with_name("version-2.sgd")
# Written out, since another zlib may pack the same picture differently.
STRIPES = bytes.fromhex("78da7bf264148c8251300a46c128201d0000f3d8914c")
TERMS = [
    Term("猫", None, None, False, ""),
    Term("Ёж", "P", "easy", True, "Ё"),
    *(Term(f"thing {number}", "O", "hard", False, "T") for number in range(16)),
    Term("écho", "AP", None, False, "É"),
]
GLYPHS = {"title": pack_font(34, 27, {"猫": ((5, 1, 2, 3, 2), b"\x39\x1b")})}


def everything(deck):
    terms = map(deck.term, range(deck.count))
    return [Term(t.text, t.category, t.difficulty, t.all_play, t.initial) for t in terms]


def test_the_first_version_of_the_format_still_opens_and_is_still_written():
    deck = Deck(io.BytesIO(FROZEN.read_bytes()))
    deck.verify()
    assert (deck.name, deck.language, deck.has_marks) == ("Fête", "fr", True)
    assert everything(deck) == TERMS
    assert deck.groups == [
        (None, None, 0, 1),
        ("P", "easy", 1, 1),
        ("O", "hard", 2, 16),
        ("AP", None, 18, 1),
    ]
    font = deck.extra_font("title")
    assert list(font.pixels(font.glyph("猫"))) == [1, 2, 3, 3, 2, 1]
    assert deck.extra_font("body") is None
    assert build_deck("Fête", TERMS, "fr", GLYPHS) == FROZEN.read_bytes()


def editions_of_version_2():
    def cards(cat, dog, hint, pets):
        return [
            Term("猫", None, None, False, ""),
            Term(dog, "P", "easy", False, dog[0].upper(), theme=pets, picture=STRIPES),
            Term(cat, "P", "easy", True, cat[0].upper(), theme=pets, hint=hint, picture=STRIPES),
        ]

    return [
        Edition("Pets", "en", cards("cat", "dog", "it purrs", "At home")),
        Edition("Bêtes", "fr", cards("chat", "chien", "il ronronne", "À la maison")),
    ]


def test_the_second_version_of_the_format_still_opens_and_is_still_written():
    deck, editions, fonts = unpack_deck(FROZEN_2.read_bytes())
    assert editions == editions_of_version_2()
    assert (deck.version, deck.built_in, deck.played, deck.group_themes) == (
        2,
        True,
        [0, 1],
        [0, 1],
    )
    assert picture_rows(deck.term(1).picture) == b"\xe4" * 1600
    assert pack_deck(editions, GLYPHS, {"dog"}, built_in=True) == FROZEN_2.read_bytes()
    assert list(fonts) == ["title"]


def test_no_damage_to_the_second_version_is_accepted():
    for data in damaged_copies(FROZEN_2.read_bytes()):
        with pytest.raises(DeckError):
            unpack_deck(data)


def test_the_id_follows_the_terms_and_nothing_else():
    def deck_id(name, terms, language="en"):
        return Deck(io.BytesIO(build_deck(name, terms, language))).id

    plain = deck_id("A", ["owl", "ink"])
    assert deck_id("B", ["owl", Term("ink", all_play=True)], "tr") == plain
    for other in (["ink", "owl"], ["ow", "link"], ["owl", Term("ink", "O")]):
        assert deck_id("A", other) != plain


def test_a_later_version_is_refused_as_such():
    with pytest.raises(DeckError, match="version 3"):
        Deck(io.BytesIO(b"SGD\x03" + FROZEN.read_bytes()[4:]))


def damaged_copies(data):
    chance = random.Random(4)
    for at in range(len(data)):
        yield data[:at]
        yield data[:at] + bytes([data[at] ^ 1 << chance.randrange(8)]) + data[at + 1 :]
    for _ in range(1500):
        at, size = chance.randrange(len(data) + 1), chance.randrange(40)
        noise = chance.choice([chance.randbytes(size), bytes(size), b"\xff" * size, data[-size:]])
        copy = data[:at] + noise + data[at + chance.choice([0, len(noise), 7]) :]
        if copy != data:
            yield copy


def test_damage_is_never_accepted_and_never_yields_a_wrong_term():
    for data in damaged_copies(FROZEN.read_bytes()):
        try:
            deck = Deck(io.BytesIO(data))
        except DeckError:
            continue
        with pytest.raises(DeckError):
            deck.verify()
        for index, term in enumerate(TERMS):
            try:
                assert deck.term(index).text == term.text
            except DeckError:
                continue


def test_nonsense_under_right_checksums_raises_only_deck_errors():
    whole = FROZEN.read_bytes()
    header_end = 34 + len("Fêtefr".encode()) + 16
    first, second, end = struct.unpack_from("<3I", whole, header_end + 4)
    chance = random.Random(5)
    refused = 0
    for _ in range(2000):
        data = bytearray(whole)
        for _ in range(chance.randint(1, 3)):
            data[chance.randrange(8, len(data))] = chance.choice([0, 1, 127, 200, 255])
        for start, stop, seed in ((8, header_end, 0), (first, second - 4, 0), (second, end - 4, 1)):
            struct.pack_into("<I", data, stop, crc32(data[start:stop], seed))
        struct.pack_into("<I", data, 4, crc32(data[8:]))
        try:
            deck = Deck(io.BytesIO(data))
            deck.verify()
            everything(deck)
            for font in filter(None, map(deck.extra_font, TERM_FONTS)):
                font.subset("猫a")
        except DeckError:
            refused += 1
    assert 200 < refused < 1800


def test_a_folder_gives_its_whole_decks_and_names_the_damaged_ones(tmp_path):
    whole = FROZEN.read_bytes()
    files = {"b.sgd": whole, "a.sgd": whole, "cut.sgd": whole[:-1], "._a.sgd": b"", "x.txt": b""}
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
    (tmp_path / "folder.sgd").mkdir()
    decks, damaged = open_decks(str(tmp_path))
    assert [deck.file_name for deck in decks] == ["a.sgd", "b.sgd"]
    assert damaged == ["cut.sgd", "folder.sgd"]
    for deck in decks:
        deck.close()
    assert open_decks(str(tmp_path / "absent")) == ([], [])


@pytest.mark.parametrize("stem", [*LANGUAGES, *ON_REQUEST])
def test_the_built_in_decks_are_what_the_importer_makes_of_their_lists(stem):
    shipped = build_from_file(stem)
    built = build_from_file(FOLDER / f"{stem}.txt", shipped.name, shipped.language)
    assert (built.skipped, built.warnings) == ([], [])
    assert read_deck(built.data).terms == shipped.terms


ON_MICROPYTHON = """
import gc, json, sys
sys.path.append(sys.argv[1])
from binascii import crc32
from sketchglass.store.deck import open_decks

def read(folder):
    gc.collect()
    before = gc.mem_alloc()
    decks, damaged = open_decks(folder)
    crc = 0
    for index in range(decks[0].count):
        crc = crc32(decks[0].term(index).text.encode(), crc)
    gc.collect()
    return [gc.mem_alloc() - before, crc, len(decks), len(damaged)]

print(json.dumps(read(sys.argv[2])))
"""


def on_micropython(folder, files):
    folder.mkdir()
    for number, data in enumerate(files):
        (folder / f"{number:05}.sgd").write_bytes(data)
    library = Path(sketchglass.__file__).parents[1]
    command = [micropython_path(), "-X", "heapsize=160K", "-c", ON_MICROPYTHON, library, folder]
    return json.loads(subprocess.check_output(command))


def test_micropython_reads_a_deck_larger_than_its_heap_in_the_memory_of_a_small_one(tmp_path):
    words = [f"größeres Wort {number}" for number in range(20_000)]
    small = on_micropython(tmp_path / "small", [build_deck("A", words[:10])])
    large = on_micropython(tmp_path / "large", [build_deck("A", words)])
    assert large[1] == crc32("".join(words).encode())
    assert large[0] < small[0] + 2048


def test_micropython_accepts_no_damaged_deck(tmp_path):
    damaged = list(damaged_copies(FROZEN.read_bytes()))[::9]
    result = on_micropython(tmp_path / "decks", [*damaged, FROZEN.read_bytes()])
    assert result[2:] == [1, len(damaged)]

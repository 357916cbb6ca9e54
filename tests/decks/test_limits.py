"""Whatever the file, the answer is a deck or a clear refusal."""

import json
import random
import tracemalloc

import pytest

from sketchglass_host.decks import build_from_file
from sketchglass_host.errors import UserError
from support.lists import ods, ods_row, xlsx, zipped


def numbered(count):
    return "\n".join(f"term {number}" for number in range(count))


def far_corner(workbook):
    workbook["Words"]["XFD1048576"] = "far"


def alias_blow_up():
    levels = [f"l{n}: &l{n} [{', '.join([f'*l{n - 1}'] * 9)}]" for n in range(1, 12)]
    return "\n".join(["l0: &l0 [owl]", *levels])


def alias_chain():
    return "\n".join(["l0: &l0 [owl]", *(f"l{n}: &l{n} [*l{n - 1}]" for n in range(1, 60))])


REFUSED = [
    ("empty.txt", lambda: "", "empty"),
    ("blank.csv", lambda: "\ufeff\r\n;;\r\n", "empty"),
    ("comments.txt", lambda: "# nothing yet\n", "empty"),
    ("header.csv", lambda: "P,O,A,D,AP\n", "empty"),
    ("empty.json", lambda: '{"words": []}', "empty"),
    ("empty.yml", lambda: "", "empty"),
    ("empty.xlsx", lambda: xlsx(Words=[]), "empty"),
    ("noise.txt", lambda: random.Random(1).randbytes(4000), "binary"),
    ("zeros.txt", lambda: bytes(4000), "binary"),
    ("paper.pdf", lambda: "%PDF-1.7\nowl", "not a word list"),
    ("page.csv", lambda: "<!DOCTYPE html>\n<p>Sign in</p>", "not a word list"),
    ("letter.docx", lambda: zipped({"word/document.xml": "owl"}), "Word document is damaged"),
    ("cut.xlsx", lambda: xlsx(Words=[["owl"]])[:900], "damaged"),
    ("cut.json", lambda: '["owl",\n"fo', "line 2"),
    ("broken.yml", lambda: "- owl\n- [fork\n", "YAML is broken"),
    ("long.txt", lambda: numbered(20_001), "20,000 terms"),
    ("longer.txt", lambda: "a\n" * 5_000_000, "20,000 terms"),
    ("commas.txt", lambda: "owl," * 200_000, "20,000 terms"),
    ("wide.csv", lambda: ("owl," * 1000 + "\n") * 700, "20,000 terms"),
    ("long.json", lambda: json.dumps([[]] * 2_000_000), "20,000 terms"),
    ("many.json", lambda: "[]" * 2_000_000, "20,000 terms"),
    ("large.txt", lambda: "a" * 20_000_001, "20 MB"),
    ("packed.xlsx", lambda: zipped({"xl/workbook.xml": " " * 20_000_001}), "Unpacked.*20 MB"),
    ("sparse.xlsx", lambda: xlsx(far_corner, Words=[["owl"]]), "cells"),
    ("repeats.ods", lambda: ods(ods_row("owl", repeats=10**9)), "20,000 terms"),
    ("deep.json", lambda: "[" * 51 + '"owl"' + "]" * 51, "nesting.*50"),
    ("deeper.json", lambda: "[" * 200_000, "nesting.*50"),
    ("deep.yml", lambda: "[" * 51 + "owl" + "]" * 51, "nesting.*50"),
    ("deeper.yml", lambda: "[" * 200_000, "nesting.*50"),
    ("chain.yml", alias_chain, "nesting.*50"),
    ("aliases.yml", alias_blow_up, "aliases"),
    ("loop.yml", lambda: "&a [*a]", "alias"),
]


@pytest.mark.parametrize(("name", "content", "cause"), REFUSED, ids=[case[0] for case in REFUSED])
def test_the_refusal_names_the_cause(load, name, content, cause):
    with pytest.raises(UserError, match=cause):
        load(name, content())


@pytest.mark.parametrize(
    ("name", "start", "item"),
    [("a.txt", "", "ab,"), ("a.txt", "", "ab "), ("a.yml", "words: ", "ab,")],
)
def test_one_huge_line_is_refused_before_it_is_taken_apart(save, name, start, item):
    path = save(name, start + item * 1_000_000)
    tracemalloc.start()
    try:
        with pytest.raises(UserError, match="too long"):
            build_from_file(path)
        assert tracemalloc.get_traced_memory()[1] < 40_000_000
    finally:
        tracemalloc.stop()


def test_the_limits_themselves_are_allowed(load):
    built = load("a.txt", numbered(20_000) + "\nTERM 1")
    assert (len(built.terms), len(built.skipped)) == (20_000, 1)
    for name in ("a.json", "a.yml"):
        assert load(name, "[" * 50 + '"owl"' + "]" * 50).terms[0].text == "owl"


def test_a_missing_file_and_a_folder_are_named(tmp_path):
    for path in (tmp_path / ("far away " * 10) / "gone.txt", tmp_path):
        with pytest.raises(UserError, match=path.name[-10:]):
            build_from_file(path)


PIECES = [
    *'\n\n\n\n,,,;\t|""[]{}:#>- *&\\\0',
    *(
        "owl",
        "word",
        "easy",
        "P",
        "O",
        "1",
        "²",
        "é",
        "猫",
        "level",
        "de",
        "en",
        "- ",
        ": ",
        "words",
    ),
    *("#separator:", "#html:true\n", "<b>", "sep=", "\ufeff", "\xad", "---\n", "\\ud800"),
]


def random_tree(chance, depth=0):
    words = ["owl", "word", "words", "easy", "P", "1", "", "name", "de", "en", "tags", "\ud800"]
    kind = chance.randrange(3) if depth < 4 else 0
    size = range(chance.randrange(4))
    if kind == 1:
        return [random_tree(chance, depth + 1) for _ in size]
    if kind == 2:
        return {chance.choice(words): random_tree(chance, depth + 1) for _ in size}
    return chance.choice(words)


def test_no_jumble_gives_anything_but_a_deck_or_a_refusal(load):
    chance = random.Random(3)
    overrides = [{}] * 6 + [{"column": "2"}, {"column": "all"}, {"column": "de"}, {"header": True}]
    overrides += [{"literal": True}, {"separator": ","}, {"separator": "none"}]
    decks = 0
    for _ in range(1500):
        name = chance.choice(["a.txt", "a.txt", "a.csv", "a.csv", "a.yml", "a.json"])
        jumble = "".join(chance.choices(PIECES, k=chance.randrange(30)))
        content = json.dumps(random_tree(chance)) if name == "a.json" else jumble
        try:
            built = load(name, content, **chance.choice(overrides))
        except UserError:
            continue
        decks += 1
        assert all(term.text.isprintable() and term.text.strip() for term in built.terms)
    assert decks > 500

"""Lists kept in Markdown, Word and hand-typed JSON, and those that would be misread."""

import csv
import json
import unicodedata

import pytest

from sketchglass_host.decks import Ambiguous
from sketchglass_host.errors import UserError
from support.lists import brief, word_document, xlsx

THREE = "owl | fork | mop"


@pytest.mark.parametrize(
    "page",
    [
        "---\ntitle: Party\ntags:\n  - games\n  - words\n---\n# Words\n- owl\n- fork\n- mop",
        "+++\ntitle = 'Party'\n+++\nowl\nfork\nmop",
        "- **owl**\n- _fork_\n- `mop`",
        "**owl**\n**fork**\n**mop**",
        "1. [owl](https://example.org/owl)\n2. [[Fork|fork]]\n3. mop <!-- new -->",
        "# Party\n\nWe play these on Friday, so learn them.\n\n- [x] owl\n- [ ] fork\n- [ ] mop",
        "```\nowl\nfork\nmop\n```",
        "- owl\n-\xa0fork\n- mop",
        "> owl\n> fork\n> mop",
        "| Kitchen |\n|---|\n| owl |\n| fork |\n| mop |",
        "| | |\n|-|-|\n| owl | Eule |\n| fork | Gabel |\n| mop | Mopp |",
    ],
)
def test_markdown_gives_its_list_without_the_markup(load, page):
    assert brief(load("a.md", page)) == brief(load("a.md", page.replace("\n", "\r\n"))) == THREE


def test_a_markdown_tables_header_is_never_a_term(load):
    page = "| Ours | Theirs |\n|:-:|--:|\n| **owl** | Eule |\n| fork | Gabel |\n| mop | Mopp |"
    with pytest.raises(Ambiguous, match='--column 2: .*"Ours"'):
        load("a.md", page)
    assert brief(load("a.md", page, column="2")) == THREE


def test_markdown_is_noticed_in_a_text_file(load):
    assert brief(load("a.txt", "- **owl**\n- **fork**\n- **mop**")) == THREE


def test_a_markdown_table_without_a_header_can_keep_its_first_row(load):
    assert brief(load("a.md", "| owl |\n|---|\n| fork |\n| mop |", header=False)) == THREE


def test_bullets_go_before_the_separator_is_used(load):
    built = load("a.md", "## Week 1\n- owl: Eule\n- fork: Gabel\n- mop: Mopp", separator=":")
    assert brief(built) == THREE
    assert [term.hint for term in built.terms] == ["Eule", "Gabel", "Mopp"]


@pytest.mark.parametrize("arrow", [" -> ", "->", " --> ", " => ", " → ", " <-> ", " – ", " = "])
@pytest.mark.parametrize(("name", "bullet"), [("a.txt", ""), ("a.txt", "• "), ("a.md", "* ")])
def test_an_arrow_parts_a_term_from_its_hint(load, arrow, name, bullet):
    pairs = [("owl", "Eule"), ("fork", "Gabel"), ("mop", "Mopp")]
    built = load(name, "\n".join(bullet + arrow.join(pair) for pair in pairs))
    assert [(term.text, term.hint) for term in built.terms] == pairs


@pytest.mark.parametrize(
    "blocks",
    [
        ["owl", "fork", "", "mop"],
        ["owl\nfork\nmop"],
        [("Title", "Friday"), "owl, fork, mop"],
        ["Learn these by heart for Friday.", *(("List Bullet", w) for w in THREE.split(" | "))],
        [("Heading 1", "Unit 4"), [["No", "Word"], ["1", "owl"], ["2", "fork"], ["3", "mop"]]],
        [[["Word"], ["owl"]], "", [["Word"], ["fork"], ["mop"]]],
    ],
)
def test_a_word_document_gives_its_list(load, blocks):
    assert brief(load("a.docx", word_document(*blocks))) == THREE


def test_a_word_documents_headings_are_labels(load):
    document = word_document(("Heading 2", "Easy"), "owl", ("Heading 2", "Hard"), "echo")
    assert brief(load("a.docx", document)) == "owl/easy | echo/hard"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (lambda: word_document("owl")[:3000], "damaged"),
        (lambda: word_document(), "empty"),
        (lambda: b"\xd0\xcf\x11\xe0" + "WordDocument".encode("utf-16-le"), "save it as .docx"),
    ],
)
def test_a_word_document_that_cannot_be_read_says_why(load, content, cause):
    with pytest.raises(UserError, match=cause):
        load("a.docx", content())


@pytest.mark.parametrize(
    "text",
    [
        '// mine\n["owl", // the bird\n "fork", /* "spoon", */ "mop",\n]',
        '{\n # first week\n "words": ["owl", "fork", "mop",],\n}',
        '/* mine */\n["owl", "fork", "mop"]',
    ],
)
@pytest.mark.parametrize("name", ["a.json", "a.txt"])
def test_json_may_have_comments_and_trailing_commas(load, name, text):
    assert brief(load(name, text)) == THREE


def test_a_comment_inside_a_json_string_is_text_and_a_fault_keeps_its_line(load):
    assert (
        brief(load("a.json", '["AC//DC", "a, ]", "C# /* x */",]')) == "AC//DC | a, ] | C# /* x */"
    )
    with pytest.raises(UserError, match="line 4"):
        load("a.json", '/* a\nb */\n["owl",\n fork]')


@pytest.mark.parametrize("sizes", [(3, 3, 3), (5, 4, 5, 5, 3)])
@pytest.mark.parametrize("name", ["a.json", "a.yml"])
def test_a_taboo_deck_is_asked_about_and_never_becomes_its_forbidden_words(load, name, sizes):
    terms = ["owl", "fork", "mop", "kite", "drum"][: len(sizes)]
    cards = {
        t: [f"{t} clue {n}" for n in range(size)] for t, size in zip(terms, sizes, strict=True)
    }
    with pytest.raises(Ambiguous, match="--column keys") as stop:
        load(name, json.dumps(cards))
    keys = stop.value.choices[0].options
    assert brief(load(name, json.dumps(cards), **keys)) == " | ".join(terms)


@pytest.mark.parametrize(
    "edit",
    [
        lambda rows: [["My words"], [], *rows],
        lambda rows: [[cell.title() for cell in rows[0]], *rows[1:]],
        lambda rows: [["mine", *row[::-1]] for row in rows],
    ],
    ids=["title", "capitals", "columns moved"],
)
def test_an_export_survives_tidying_in_a_spreadsheet(load, deck_command, save, edit):
    export = deck_command("export", save("a.csv", "word,level\n1984,hard\nowl,easy")).stdout
    rows = edit(list(csv.reader(export.splitlines())))
    assert brief(load("b.xlsx", xlsx(Sheet=rows))) == "1984/hard | owl/easy"


def test_exports_that_were_joined_are_one_list(load, deck_command, save):
    first = deck_command("export", save("a.csv", "word,level\nowl,easy\nfork,hard")).stdout
    second = deck_command("export", save("b.csv", "word,hint\nmop,wet")).stdout
    for joint in ("", "\n", "\ufeff"):
        built = load("both.csv", first + joint + second)
        assert (brief(built), built.skipped) == ("owl/easy | fork/hard | mop", [])
        assert (built.name, built.terms[2].hint) == ("a", "wet")


@pytest.mark.parametrize(
    ("name", "text", "way_out"),
    [
        ("a.js", 'export default [\n  "owl",\n  "fork",\n  "mop",\n];', "JSON"),
        ("a.js", 'const words = ["owl", "fork", "mop"];', "JSON"),
        ("a.py", "# my words\nWORDS = [\n    'owl',\n    'fork',\n    'mop',\n]", "JSON"),
        ("a.php", "<?php\nreturn array(\n'owl',\n'fork',\n'mop');", "JSON"),
        ("a.txt", 'String[] words = {\n"owl",\n"fork",\n"mop"\n};', "JSON"),
        ("a.txt", "<li>owl</li>\n<li>fork</li>\n<li>mop</li>", "--literal"),
        ("a.txt", "\\item owl\n\\item fork\n\\item mop", "--literal"),
        ("a.txt", "owl / Eule\nfork / Gabel\nmop / Mopp", "--separator"),
        ("a.txt", "owl :: Eule\nfork :: Gabel\nmop :: Mopp", "--separator"),
    ],
)
def test_code_markup_and_columns_stop_the_import_and_name_the_way_out(load, name, text, way_out):
    with pytest.raises(UserError, match=way_out):
        load(name, text)
    kept = load(name, text, literal=True, separator="none", header=False)
    assert len(kept.terms) == len(text.split("\n"))


def test_a_few_odd_terms_do_not_stop_a_list(load):
    terms = ["owl", "AC/DC", "E = mc²", "M*A*S*H", "fork", "mop", "kite", "Alien: Covenant", "C#"]
    terms.append("*NSYNC*")
    assert brief(load("a.txt", "\n".join(terms))) == " | ".join(terms)


@pytest.mark.parametrize("text", ["owl*\nfork\nmop (*)", "owl #new\nfork #old\nmop"])
def test_stars_and_unknown_tags_come_off(load, text):
    assert brief(load("a.txt", text)) == THREE
    assert brief(load("a.txt", text, literal=True)) == text.replace("\n", " | ")


def test_a_list_that_lost_most_of_its_terms_is_refused_unless_asked_for(load):
    text = "owl\n熊猫\n月亮\n电话"
    with pytest.raises(Ambiguous, match="(?s)3 of 4.*--font.*--partial") as stop:
        load("a.txt", text)
    assert brief(load("a.txt", text, **stop.value.choices[0].options)) == "owl"
    assert brief(load("a.txt", "owl\nOwl\nOWL")) == "owl", "duplicates are no loss"


@pytest.mark.parametrize(
    ("name", "form"),
    [
        ("a.txt", "owl\nfork\nmop\n{}"),
        ("a.txt", "{}:\nowl\nfork\nmop"),
        ("a.csv", "word,hint,theme,level\nowl,{0},{0},{0}\nfork\nmop"),
        ("a.csv", "word,{}\nowl,1\nfork,2\nmop,3"),
        ("a.json", '{{"{}": ["owl", "fork", "mop"]}}'),
        ("a.md", "# {}\n- owl\n- fork\n- mop"),
    ],
)
def test_a_run_of_combining_marks_is_never_put_in_order(load, monkeypatch, name, form):
    """That step takes quadratic time, so the time is linear if it only sees short texts."""
    lengths, normalize = [], unicodedata.normalize

    def watched(kind, text):
        lengths.append(len(text))
        return normalize(kind, text)

    monkeypatch.setattr(unicodedata, "normalize", watched)
    assert brief(load(name, form.format("z" + "\u0301\u0316" * 10_000))).startswith(THREE)
    load("b.txt", "e\u0301cho")
    assert 0 < max(lengths) <= 300

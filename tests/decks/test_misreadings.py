"""Kinds of list that are easy to misread, each in several formats."""

import io
import json

import docx
import pytest
import yaml

from sketchglass_host.decks import Ambiguous, build_from_file
from support.fonts import make_ttf
from support.lists import brief, ods, ods_row, word_document, xlsx

WORDS = ["owl", "fork", "mop", "kite", "drum", "tent"]
GERMAN = ["Eule", "Gabel", "Mopp", "Drachen", "Trommel", "Zelt"]
PAIRS = list(zip(WORDS, GERMAN, strict=True))
ALL = " | ".join(WORDS)


def files(cases):
    """Runs a test on each file. A key is the file's name, and a value its content."""
    return pytest.mark.parametrize(("name", "content"), cases.items(), ids=list(cases))


def each(form, between="\n"):
    """`form` filled in with each word and its translation."""
    return between.join(form.format(*pair) for pair in PAIRS)


def bullets(*texts):
    return [("List Bullet", text) for text in texts]


SIZES = (2, 9, 3, 4, 6, 5)
CLUES = {w: [f"{w} clue {n}" for n in range(size)] for w, size in zip(WORDS, SIZES, strict=True)}


def cards(form, between):
    return "\n".join(form.format(word, between.join(clues)) for word, clues in CLUES.items())


@files(
    {
        "map.yml": yaml.dump(CLUES, sort_keys=False),
        "in a theme.json": json.dumps({"Our party": CLUES}),
        "one key each.yml": yaml.dump([{word: clues} for word, clues in CLUES.items()]),
        "inner key.json": json.dumps({word: {"avoid": clues} for word, clues in CLUES.items()}),
        "named.json": json.dumps([{"name": w, "avoid": clues} for w, clues in CLUES.items()]),
        "odd keys.json": json.dumps(
            [{"id": "a", "main": w, "avoid": clues, "tags": []} for w, clues in CLUES.items()]
        ),
        "pairs.json": json.dumps(list(CLUES.items())),
        "indented.txt": cards("{}\n\t{}", "\n\t"),
        "bullets.txt": cards("{}\n- {}", "\n- "),
        "nested.md": cards("- {}\n  - {}", "\n  - "),
        "headings.md": cards("## {}\n- {}", "\n- "),
        "lines.txt": cards("{}: {}", ", "),
        "blocks.txt": cards("{}:\n{}\n", "\n"),
    }
)
def test_terms_with_forbidden_words_are_asked_about(load, name, content):
    with pytest.raises(Ambiguous, match="--column keys") as stop:
        load(name, content)
    keys, lists = stop.value.choices
    assert brief(load(name, content, **keys.options)) == ALL
    assert len(load(name, content, **lists.options).terms) == sum(SIZES)


def test_a_taboo_deck_in_two_languages_is_asked_about_twice(load):
    content, options = json.dumps({"en": CLUES, "de": {"Eule": ["Nacht"]}}), {}
    for _ in range(2):
        with pytest.raises(Ambiguous) as stop:
            load("a.json", content, **options)
        options |= stop.value.choices[0].options
    assert brief(load("a.json", content, **options)) == ALL


@pytest.mark.parametrize("comma", [",", ", "])
def test_comma_lines_of_one_length_may_be_cards(load, comma):
    content = each(comma.join(["{0}", "{1}", "{0}s", "{1}n"]))
    with pytest.raises(Ambiguous) as stop:
        load("a.txt", content)
    first, *_, every = (load("a.txt", content, **choice.options) for choice in stop.value.choices)
    assert (brief(first), len(every.terms)) == (ALL, 24)


def test_one_card_named_like_a_theme_does_not_settle_a_taboo_deck(load):
    with pytest.raises(Ambiguous):
        load("a.json", json.dumps({"music": ["sound", "song"], **CLUES}))


@files(
    {
        "a.tsv": "English\tSwiss German\n" + each("{}\t{}"),
        "a.xlsx": xlsx(Sheet=[["Our word", "Translation"], *PAIRS]),
        "a.docx": word_document([["Mine", "Deutsch"], *PAIRS]),
    }
)
def test_one_telling_heading_makes_a_row_the_header(load, name, content):
    assert brief(load(name, content, column="1")) == ALL


@files({"a.csv": "Mine;Yours\n" + each("{};{}"), "a.txt": "Mine\tYours\n" + each("{}\t{}")})
def test_a_first_row_that_only_looks_different_is_asked_about(load, name, content):
    with pytest.raises(Ambiguous) as stop:
        load(name, content, column="1")
    assert stop.value.option == "header"
    results = [brief(load(name, content, column="1", **c.options)) for c in stop.value.choices]
    assert results == [ALL, f"Mine | {ALL}"]


@files(
    {
        "a.txt": "\n".join(["wa\ufb04e", "\ufb01sh", "\U0001d428\U0001d430\U0001d425"]),
        "a.json": json.dumps(["wa\ufb04e", "\ufb01sh", "owl", "fish"]),
        "a.xlsx": xlsx(Sheet=[["Word"], ["wa\ufb04e"], ["\ufb01sh"], ["owl"]]),
    }
)
@pytest.mark.parametrize("font", ["", "\ufb01\ufb04"])
def test_ligatures_become_plain_letters_whatever_the_fonts(load, font_folder, font, name, content):
    make_ttf(font_folder / "bars.ttf", font + "x")
    built = load(name, content)
    assert (brief(built), built.fonts) == ("waffle | fish | owl", {})


NOTE = "Nouns take a capital."


@files(
    {
        "a.txt": each("{}\t{}") + f"\n\n{NOTE}",
        "a.csv": "word,hint\n" + each("{},{}") + f"\n{NOTE}",
        "a.xlsx": xlsx(Sheet=[["Word", "Hint"], *PAIRS, [NOTE]]),
    }
)
def test_a_sentence_alone_among_pairs_is_a_remark(load, name, content):
    built = load(name, content)
    assert (brief(built), [entry.text for entry in built.skipped]) == (ALL, [NOTE])


def test_a_sentence_among_plain_terms_stays_with_a_warning(load):
    built = load("a.txt", each("{}") + f"\n{NOTE}")
    assert len(built.terms) == 7 and NOTE in built.warnings[0]


def test_a_list_of_sentences_keeps_those_without_a_hint(load):
    assert len(load("a.csv", "word,hint\n" + each("I see the {}.,{}") + f"\n{NOTE}").terms) == 7


@files(
    {
        "a.csv": "word,level\n" + each('"{}\n{}",'),
        "a.xlsx": xlsx(Sheet=[[f"{word}\n{german}"] for word, german in PAIRS]),
        "a.md": each("- {}<br>{}"),
        "a.ods": ods(
            *map(
                ods_row,
                each(
                    "<table:table-cell><text:p>{}</text:p><text:p>{}</text:p></table:table-cell>"
                ).split("\n"),
            )
        ),
        "a.docx": word_document([[f"{word}\n{german}"] for word, german in PAIRS]),
        "a.txt": "#separator:tab\n#html:true\n" + each("<div>{}</div><div>{}</div>\t"),
    }
)
def test_if_most_cells_have_a_second_line_it_is_the_hint(load, name, content):
    built = load(name, content)
    assert [(term.text, term.hint) for term in built.terms] == PAIRS
    assert "--literal" in built.warnings[0]


@files(
    {
        "a.txt": each("{0}\tit is one\nGerman\t{1}\nPlural\t{0}s"),
        "a.md": each("- {0} -> it is one\n- Example -> my {0}"),
        "lines.txt": each("{0}\nSeen in class"),
    }
)
def test_a_label_that_follows_every_term_is_no_term(load, name, content):
    built = load(name, content)
    assert brief(built) == ALL
    assert {entry.reason[:7] for entry in built.skipped} == {"a label"}


def test_a_word_that_is_merely_repeated_stays(load):
    assert brief(load("a.txt", each("{}") + "\ncat" * 6)) == f"{ALL} | cat"


def test_labels_are_not_made_into_a_deck_of_two_terms(load):
    with pytest.raises(Ambiguous, match="--column 2"):
        load("a.xlsx", xlsx(Cards=[row for w, g in PAIRS for row in (["Word", w], ["Hint", g])]))


def test_cards_with_unknown_field_names_get_a_warning(load):
    built = load("a.txt", each("Left: {}\nRight: {}"), separator=": ")
    assert "sides of one card" in built.warnings[0]


@files(
    {
        "a.md": each("-{}"),
        "a.docx": word_document(*each("–{}").split()),
        "pairs.txt": each("-{} = {}"),
        "letters.txt": "\n".join(f"{n}) {word}" for n, word in zip("abcdef", WORDS, strict=True)),
    }
)
def test_bullets_need_no_space(load, name, content):
    assert brief(load(name, content)) == ALL


@files(
    {
        "a.txt": each("{:4} {}, f."),
        "a.md": "```\n" + each("{:4} {}") + "\n```",
        "a.docx": word_document(*each("{:4} {}").split("\n")),
        "three.txt": "word hint    level\n" + each("{:4} {:7} easy"),
    }
)
def test_columns_lined_up_with_spaces_may_be_one_space_apart(load, name, content):
    built = load(name, content)
    assert [(term.text, term.hint.removesuffix(", f.")) for term in built.terms] == PAIRS


@files(
    {
        "a.md": each("- {} ({})"),
        "a.json": json.dumps(each("{} [{}]").split("\n")),
        "quoted.txt": each('"{}" = "{}"'),
    }
)
def test_brackets_and_quotes_around_every_translation_come_off(load, name, content):
    assert [(term.text, term.hint) for term in load(name, content).terms] == PAIRS


def test_levels_in_brackets_are_levels_in_any_format(load):
    content = json.dumps(["owl (easy)", "sulk (hard)", "mop (easy)"])
    assert brief(load("a.json", content)) == "owl/easy | sulk/hard | mop/easy"


@pytest.mark.parametrize(
    ("content", "advice"),
    [
        ("Things\n" + each("{}"), "title"),
        (each("{}\t{}") + "\nRemember:\nTest on Friday", "Friday"),
        ("hint\n" + each("{}"), "title"),
        (each("{}") + "\n<b>sun</b>&nbsp;", 'markup in them: "<b>sun</b>&nbsp;" (line 7)'),
    ],
    ids=["a title", "a section without hints", "another column's heading", "stray markup"],
)
def test_a_line_that_may_be_no_term_gets_a_warning(load, content, advice):
    assert any(advice in warning for warning in load("a.txt", content).warnings)


def test_plain_lines_that_are_read_along_with_bullets_get_a_warning(load):
    assert "bullet" in load("a.md", each("- {0}\n\n> {1}\n> {0}s\n")).warnings[0]


GROUPS = [("Wood", WORDS[:3]), ("Not yet", []), ("Camp", WORDS[3:])]


@files(
    {
        "a.yml": yaml.dump([{"title": title, "stuff": words} for title, words in GROUPS]),
        "a.txt": "\n".join("\n  ".join([name, *words]) for name, words in GROUPS if words),
        "a.jsonl": "\n".join(json.dumps({"name": n, "id": 1, "cards": w}) for n, w in GROUPS),
        "a.json": json.dumps({"packs": [{"theme": n, "questions": w} for n, w in GROUPS]}),
    }
)
def test_a_groups_name_is_its_theme_and_never_a_term(load, name, content):
    built = load(name, content)
    assert (brief(built), [t.theme for t in built.terms]) == (ALL, ["Wood"] * 3 + ["Camp"] * 3)


@files(
    {
        "a.json": json.dumps(["bat 🦇", "bat 🏏", "Bat 🦇", "bat"]),
        "a.csv": "word,picture\nbat,🦇\nbat,🏏\nbat,",
    }
)
def test_terms_that_only_their_pictures_tell_apart_both_stay(
    load, save, deck_command, name, content
):
    built = load(name, content)
    assert brief(built) == "bat | bat"
    deck_command("export", save(name, content), "--out", "back.csv")
    assert build_from_file("back.csv").data == built.data


@files(
    {
        "a.md": "# Ours\n## Actions\n### Easy\n- hop\n### Hard\n- sulk\n## Objects\n- mop",
        "a.txt": "Actions:\nEasy:\nhop\nHard:\nsulk\n\nObjects:\nmop",
        "tables.md": "# Actions\n## Easy\n|Word|\n|-|\n|hop|\n## Hard\n|Word|\n|-|\n|sulk|\n"
        "# Objects\n|Word|\n|-|\n|mop|",
        "bullets.md": "- Actions\n  - Easy\n    - hop\n  - Hard\n    - sulk\n- Objects\n  - mop",
        "a.docx": word_document(
            *(("Heading 1", "Actions"), ("Heading 3", "Easy"), "hop", ("Heading 3", "Hard")),
            *("sulk", ("Heading 1", "Objects:"), "mop"),
        ),
    }
)
def test_a_heading_holds_for_the_headings_under_it(load, name, content):
    assert brief(load(name, content)) == "hop/A/easy | sulk/A/hard | mop/O"


ROUNDS = {
    "Quiz": "it is the {}",
    "Riddle": "guess what {} means",
    "Mime": "act out a {}",
}


@files(
    {
        "a.txt": "\n".join(f"{r}:\n" + each("{0}\t" + c.format("{1}")) for r, c in ROUNDS.items()),
        "a.docx": word_document(
            *(
                block
                for title, clue in ROUNDS.items()
                for block in [("Heading 1", title), *bullets(*(f"{w} = {clue}" for w in WORDS))]
            )
        ),
    }
)
def test_terms_that_come_again_in_each_section_are_still_the_terms(load, name, content):
    assert brief(load(name, content)) == ALL


@pytest.mark.parametrize(("name", "sign"), [("a.csv", ","), ("a.txt", "\t")])
def test_without_sections_repeated_words_beside_phrases_are_asked_about(load, name, sign):
    content = "\n".join(each("{0}" + sign + clue.format("{1}")) for clue in ROUNDS.values())
    with pytest.raises(Ambiguous) as stop:
        load(name, content)
    assert brief(load(name, content, **stop.value.choices[0].options)) == ALL


FRONT = (
    "<style>\n.card {{ color: red; }}\n</style>\n<b>{0}</b>\n<!-- **a**, <b>b</b> -->"
    "<script>\nvar shown = 1;\n</script>" + "\n<div></div>" * 60
)
BACK = FRONT + "<hr id=answer>\n{1}"


@files(
    {
        "a.txt": "#separator:tab\n#html:true\n" + each(f'"{FRONT}"\t"{BACK}"'),
        "no settings.tsv": each(f'"{FRONT}"\t"{BACK}"'),
        "a.csv": "#separator:semicolon\n#html:true\n" + each(f'"{FRONT}";"{BACK}"'),
    }
)
def test_flash_cards_lose_their_template(load, name, content):
    assert [(term.text, term.hint) for term in load(name, content).terms] == PAIRS


@pytest.mark.parametrize(("name", "sign"), [("a.txt", "\t"), ("a.csv", ",")])
def test_the_limit_counts_cards_and_not_their_lines(load, name, sign):
    rows = (f'"word {n}"{sign}"back' + "\n." * 40 + '"' for n in range(1600))
    assert len(load(name, "\n".join([f"word{sign}notes", *rows])).terms) == 1600


@pytest.mark.parametrize(
    ("name", "content", "option"),
    [
        ("a.csv", "Deutsch,English\nEule,owl", "column"),
        ("a.json", '{"de": ["Eule"], "en": ["owl"]}', "column"),
        ("a.txt", "hop, skip\nowl", "separator"),
        ("a.txt", each("{} / {}"), "separator"),
        ("a.txt", each("<li>{}</li>"), "literal"),
        ("a.xlsx", xlsx(May=[["owl"]], June=[["fork"]]), "sheet"),
    ],
    ids=lambda value: str(value)[:9],
)
def test_a_doubt_carries_its_choices_as_data_and_each_one_settles_it(load, name, content, option):
    with pytest.raises(Ambiguous, match=f"--{option}") as stop:
        load(name, content)
    assert stop.value.option == option and "--" not in stop.value.question
    decks = [brief(load(name, content, **choice.options)) for choice in stop.value.choices]
    assert decks and len(set(decks)) == len(decks)


@pytest.mark.parametrize(
    "odd",
    [
        "octopus, whale, shark",
        "lighthouse - it warns ships",
        "hay bale (Tom's idea)",
        "ask the class about the trip",
        '"ice cream',
        "What has stripes?",
    ],
)
def test_a_term_shaped_unlike_the_rest_is_named_with_its_place(load, odd):
    for name, content, place in [
        ("a.txt", "\n".join([*WORDS, odd]), "line 7"),
        ("a.md", each("- {}") + f"\n- {odd}", "line 7"),
        ("a.json", json.dumps([*WORDS, odd]), "item 7"),
        ("a.csv", "word;level\n" + each("{};easy") + f"\n{odd};easy", "line 8"),
    ]:
        assert f'"{odd}" ({place})' in load(name, content).warnings[0]


def test_a_separator_is_advised_only_where_it_gives_the_right_deck(load):
    content = each("{}") + "\nfish, bird"
    assert '--separator ","' in load("a.txt", content).warnings[0]
    assert brief(load("a.txt", content, separator=",")) == ALL + " | fish | bird"
    for name, other in [
        ("a.txt", content + "\n20,000 leagues"),
        ("a.json", json.dumps([*WORDS, "fish, bird"])),
    ]:
        assert "--separator" not in load(name, other).warnings[0]


@files(
    {
        "a.md": each("- {}") + "\n- ~~rake~~",
        "a.txt": each("{}") + "\n~~rake~~",
    }
)
def test_a_struck_out_term_is_skipped(load, name, content):
    built = load(name, content)
    assert brief(built) == ALL and built.skipped == [("line 7", "rake", "struck out")]


def test_a_struck_out_paragraph_is_skipped(load, tmp_path):
    document = docx.Document(io.BytesIO(word_document(*WORDS)))
    document.add_paragraph().add_run("rake").font.strike = True
    document.save(tmp_path / "a.docx")
    assert brief(build_from_file(tmp_path / "a.docx")) == ALL


@files(
    {
        "a.txt": each("Q: {1}?\nA: {0}\n"),
        "a.md": "# Quiz\n" + each("- **Frage:** {1}?\n- **Antwort:** {0}"),
        "a.csv": each("Q,{1}?\nA,{0}"),
        "other names.txt": each("Riddle: {1}?\nSolution: {0}"),
        "fields.txt": each("Word: {0}\nHint: {1}?\nLevel: easy\n"),
        "a.docx": word_document(*each("Q. {1}?\nA. {0}").split("\n")),
    }
)
@pytest.mark.parametrize("separator", [None, ": "])
def test_cards_with_a_line_for_each_field_give_terms_and_hints(load, name, content, separator):
    terms = load(name, content, separator=separator).terms
    assert [(term.text, term.hint) for term in terms] == [(w, f"{g}?") for w, g in PAIRS]


def test_unknown_labels_and_unread_columns_are_named(load):
    table = "word,category,level,{}\nowl,X,easy,Earth\nmop,O,meduim,Forces"
    category, level, column = load("a.csv", table.format("Unit")).warnings[:3]
    assert '"X" (line 2)' in category and "theme" not in category
    assert '"meduim" (line 3)' in level
    assert 'column 4 ("Unit")' in column and '"theme"' in column
    assert {term.theme for term in load("a.csv", table.format("theme")).terms} == {
        "Earth",
        "Forces",
    }

"""Lists as people write them, and what must come out."""

import json

import pytest

from sketchglass_host.errors import UserError
from support.lists import brief, xlsx

LINES = [
    ("owl\r\nfork \r\n\r\n  rain   cloud", "owl | fork | rain cloud"),
    ("owl\rfork\r", "owl | fork"),
    (
        "owl,\nfork,\non your marks, go,\nmop,\nkite,\n",
        "owl | fork | on your marks, go | mop | kite",
    ),
    ("owl;\nfork;\n", "owl | fork"),
    ("owl\t\nfork\t\t\nmop", "owl | fork | mop"),
    ("\towl\n\tfork\n", "owl | fork"),
    (
        "owl\nhop, skip, jump\nfork\n20,000 leagues\nmop",
        "owl | hop, skip, jump | fork | 20,000 leagues | mop",
    ),
    ("# party, part one\n// second\n#\nowl\n#1 fan\nC#\nR/V", "owl | #1 fan | C# | R/V"),
    ("owl#e\nfork #m\nsulk#H\nmop\nroom #9", "owl/easy | fork/medium | sulk/hard | mop | room #9"),
    (">owl\n▲ fork\nmop △\na > b", ">owl | >fork | >mop | a > b"),
    ("Word\nowl\nfork", "owl | fork"),
    ("# made in May\nBegriff\nEule\nGabel", "Eule | Gabel"),
    ("name\nowl\nword\nfork", "name | owl | word | fork"),
    ("Summer word list\n\nowl\nfork", "owl | fork"),
    ("Summer\n======\nowl\nfork", "owl | fork"),
    ("1. owl\n2. fork\n3) 7 dwarfs", "owl | fork | 7 dwarfs"),
    ("1. Mai\nEule\nGabel", "1. Mai | Eule | Gabel"),
    ("## Easy\n- owl\n- fork\n\n## Hard\n* sulk", "owl/easy | fork/easy | sulk/hard"),
    ("Objects:\nfork\n\nActions:\nhop\n\nFood:\nsoup", "fork/O | hop/A | soup"),
    ("[easy]\nowl\n[difficult]\nsulk", "owl/easy | sulk/hard"),
    ("```text\nowl\nfork\n```\n", "owl | fork"),
    ('"Jaws"\nowl\n12" record\n"hop, skip"\nmop', '"Jaws" | owl | 12" record | hop, skip | mop'),
    ("007\n1e5\nno\nnull\n1/2\n=1+1\n'tis", "007 | 1e5 | no | null | 1/2 | =1+1 | 'tis"),
    ("cafe\u0301\nice\xa0cream\nsoft\xadly\n\u200bowl", "café | ice cream | softly | owl"),
    ("Maße\nMasse\nrésumé\nresume", "Maße | Masse | résumé | resume"),
    ("Animals\nowl\n\nObjects\nfork\n\nFood\nsoup", "owl/P | fork/O | soup"),
    ("EASY\nowl\nMEDIUM\nfork\nHARD\nsulk", "owl/easy | fork/medium | sulk/hard"),
    ("animal\nowl\n\nfork\nhard\n\nmop\nkite", "animal | owl | fork | hard | mop | kite"),
    ("Easy words:\nowl\nSchwere Begriffe:\nsulk", "owl/easy | sulk/hard"),
    ("owl (easy)\nsulk [hard]\nbat (sport)", "owl/easy | sulk/hard | bat (sport)"),
    ("steak (medium)\nowl\nfork", "steak (medium) | owl | fork"),
    ("1 owl\n2 fork\n3 7 dwarfs", "owl | fork | 7 dwarfs"),
    ("3 wishes\n7 dwarfs\n101 dogs", "3 wishes | 7 dwarfs | 101 dogs"),
    ("## Easy (1 word)\nowl\n## Hard (1)\nsulk", "owl/easy | sulk/hard"),
    ("Card 1\nP: owl\nO: fork\n\nCard 2\nP: cat\nO: mop", "owl/P | fork/O | cat/P | mop/O"),
    ("☐ owl\n☐ fork", "owl | fork"),
    ("## Easy\n- **owl**\n- fork", "owl/easy | fork/easy"),
    ("Summer\n======\n1. owl\n2. fork", "owl | fork"),
    ("Star Wars: A New Hope\nowl\nAC - DC\nfork", "Star Wars: A New Hope | owl | AC - DC | fork"),
]
COMMA_LISTS = [
    ("owl, fork,rain cloud , mop,", "owl | fork | rain cloud | mop"),
    ("# birds\nowl, swan, hen\n# tools\nsaw, axe, mop", "owl | swan | hen | saw | axe | mop"),
    ("owl; fork; hop, skip", "owl | fork | hop, skip"),
    ('owl, "hop, skip", fork', "owl | hop, skip | fork"),
    ("owl, word, fork\nmop, kite", "owl | word | fork | mop | kite"),
    (
        "owl, 007, fork, mop\nkite, jam, bus, egg\nhat",
        "owl | 007 | fork | mop | kite | jam | bus | egg | hat",
    ),
    ("owl, fork,\nmop, kite,\njam, bus", "owl | fork | mop | kite | jam | bus"),
    ("Easy:\nowl, fork\nHard:\nsulk, echo", "owl/easy | fork/easy | sulk/hard | echo/hard"),
    ("Easy: owl, fork\nHard: sulk, echo", "owl/easy | fork/easy | sulk/hard | echo/hard"),
    ("My list\n\nAnimals: owl, cat\nKitchen: pan, pot", "owl/P | cat/P | pan | pot"),
    ("1. Mai, 3. Advent, Eule, Gabel", "1. Mai | 3. Advent | Eule | Gabel"),
    ("Words: owl, fork", "owl | fork"),
    ("1. owl, 2. fork, 3. mop", "owl | fork | mop"),
    ("Easy\nowl, fork\n\nHard\nsulk, echo", "owl/easy | fork/easy | sulk/hard | echo/hard"),
    ("['owl', 'hop, skip']", "owl | hop, skip"),
    ("'owl', 'fork',\n'mop'", "owl | fork | mop"),
]
TEXT_TABLES = [
    (
        "owl         P  easy\nrain cloud  O  hard\nhop         A",
        "owl/P/easy | rain cloud/O/hard | hop/A",
    ),
    ("owl\tEule;fork\tGabel, Forke;", "owl | fork"),
    ("owl — a bird\nfork — cutlery\nmop — wet", "owl | fork | mop"),
    ("owl:easy\nsulk:hard\nmop:easy", "owl/easy | sulk/hard | mop/easy"),
    ("owl,Eule;fork,Gabel", "owl | fork"),
    ("Eule | Nacht, Vogel\nGabel | essen, Zinken\nMopp", "Eule | Gabel | Mopp"),
    ("owl\ta night bird\nfork\tcutlery", "owl | fork"),
    ("Eule - owl\nGabel - fork\nDrachen - kite", "Eule | Gabel | Drachen"),
    ("owl,easy\nsulk,hard\nmop", "owl/easy | sulk/hard | mop"),
    ("1\towl\n2\tfork", "owl | fork"),
    ("Katze\tcat\nKind\tchild", "Katze | Kind"),
    ("| Word | Level |\n|---|:---:|\n| owl | easy |\n| sulk | hard |", "owl/easy | sulk/hard"),
    (
        "#separator:tab\n#html:true\n<i>la</i>&nbsp;tasse[sound:a.mp3]\tcup\nth&eacute;<br>vert\ttea",
        "la tasse | thé vert",
    ),
    (
        "#separator:Semicolon\n#html:false\n#guid column:1\n#deck column:2\n"
        "q1;French;a <b> c;x\nq2;French;thé;y",
        "a <b> c | thé",
    ),
    ("<b>tasse</b>\tcup\nth&eacute;\ttea", "tasse | thé"),
]
CSV = [
    (",0\n0,owl\n1,fork", "owl | fork"),
    ('"","x"\n"1","owl"\n"2","fork"', "owl | fork"),
    ("P,O\nPerson,Object\nowl,fork", "owl/P | fork/O"),
    ('Category,Words\nAnimals,"owl, cat"\nObjects,"fork, mop"', "owl/P | cat/P | fork/O | mop/O"),
    ("Column1\nowl\nfork", "owl | fork"),
    ("word,level\nowl,easy\nhop, skip, jump,hard", "owl/easy | hop, skip, jump/hard"),
    ("id,word\n1,owl\n2,hop, skip\n3,mop,a note", "owl | hop, skip | mop"),
    ("Category,Word\nAnimals,owl\n,cat\nObjects,fork\n,mop", "owl/P | cat/P | fork/O | mop/O"),
    ("Word,Level,,Word,Level\nowl,easy,,sulk,hard", "owl/easy | sulk/hard"),
    ("Easy Words,Hard Words\nowl,sulk", "owl/easy | sulk/hard"),
    ("Leichte Begriffe;Schwere Begriffe\nEule;Glück", "Eule/easy | Glück/hard"),
    ("word,category\nowl,easy\nsulk,hard", "owl/easy | sulk/hard"),
    ("Wort;Kategorie\nEule;Tier\nGlück;Schwer\nSonne;Alle", "Eule/P | Glück/D | Sonne/AP"),
    (
        "Spieleabend;;\n;;\nNr.;Wort;Kategorie\n1;Eule;p\n2;Gabel;Gegenstand\n3;;\n",
        "Eule/P | Gabel/O",
    ),
    ("Author,Anon\nDate,May\n\nid,hint,word\n1,hoots,owl\n2,prongs,fork", "owl | fork"),
    ("#,Word,Level\n1,owl,1\n2,fork,2\n3,sulk,3", "owl/easy | fork/medium | sulk/hard"),
    ("word,level\nowl,1\nfork,3\nsulk,5", "owl | fork | sulk"),
    ("sep=;\nword;all play\nhop, skip;x\nowl;", ">hop, skip | owl"),
    ("term,category,all_play\nowl,P,false\necho,All Play,TRUE", "owl/P | >echo/AP"),
    (
        'word,note\n"hop, skip",a\n"rain\ncloud",b\n"12"" record",c',
        'hop, skip | rain cloud | 12" record',
    ),
    (
        'word,level\n"Weird" Al,easy\n"open,hard\nowl,easy',
        '"Weird" Al/easy | "open/hard | owl/easy',
    ),
    ('"hop, skip"\n"rain\ncloud"\nowl', "hop, skip | rain cloud | owl"),
    ("word,level\nowl,easy\nword,level\nsulk,hard", "owl/easy | sulk/hard"),
    (
        "P,O,A,D,AP\nowl,>fork,hop,echo,kite\n,mop",
        "owl/P | >fork/O | hop/A | echo/D | kite/AP | mop/O",
    ),
    (
        "P,O,A,D,AP,Checked\nowl,fork,hop,echo,kite,Monday",
        "owl/P | fork/O | hop/A | echo/D | kite/AP",
    ),
    ("Card,Animals,Things,Food\n1,owl,fork,soup", "owl/P | fork/O | soup"),
    ("Easy;Medium;Difficult\nowl;fork;sulk", "owl/easy | fork/medium | sulk/hard"),
    ("owl,P,easy\nfork,O,hard\necho,D,hard", "owl/P/easy | fork/O/hard | echo/D/hard"),
    ("P,owl\nO,fork", "owl/P | fork/O"),
    ("place,O\nowl,P\nfork,O", "place/O | owl/P | fork/O"),
    ("Nr;Zeichne\n1;Eule\n2;Gabel", "Eule | Gabel"),
    ("birds,owl\nbirds,swan\ntools,saw\ntools,axe", "owl | swan | saw | axe"),
    ("owl,it hunts mice by night\nfork,you eat with this thing", "owl | fork"),
    ("word,category\nowl,birds\nfork,O", "owl | fork/O"),
    (",,\n,Word,\n,owl,\n,fork,", "owl | fork"),
    ("owl,fork,mop", "owl | fork | mop"),
    ("Tiere;Essen;Berufe\nEule;Suppe;Koch", "Eule/P | Suppe | Koch"),
    ("Food,Sports\nsoup,golf", "soup | golf"),
    ("food,easy\nsulk,hard", "food/easy | sulk/hard"),
]
JSON = [
    ('{"word": ["owl", "sulk"], "level": ["easy", "hard"]}', "owl/easy | sulk/hard"),
    ('{"word": {"0": "owl", "1": "fork"}, "type": {"0": "P", "1": "O"}}', "owl/P | fork/O"),
    ('{"columns": ["a", "b"], "data": [["owl", "P"], ["fork", "O"]]}', "owl/P | fork/O"),
    ('[{"text": "owl", "rhymes": ["howl"]}, {"text": "fork", "rhymes": ["cork"]}]', "owl | fork"),
    ('[{"name": "owl", "synonyms": ["bird"]}, {"name": "fork"}]', "owl | fork"),
    ('["owl", 7, 1.50, true, null, "hop, skip"]', "owl | 7 | 1.50 | true | hop, skip"),
    ('{"title": "Party", "authors": ["A"], "words": ["owl"]}', "owl"),
    (
        '{"easy": {"P": ["owl"], "objects": ["fork"]}, "difficult": ["sulk"]}',
        "owl/P/easy | fork/O/easy | sulk/hard",
    ),
    ('{"birds": ["owl"], "tools": ["saw"], "birds": ["swan"]}', "owl | saw | swan"),
    ('{"a": ["axe"], "b": ["bus"], "o": ["owl"]}', "axe | bus | owl"),
    (
        '[{"id": 1, "text": "owl", "tags": ["x"]}, {"id": 2, "text": "fork", "level": 2}]',
        "owl | fork/medium",
    ),
    ('{"cards": [{"word": "owl", "banned": ["hoot"], "allPlay": true}]}', ">owl"),
    (
        '[{"category": "Actions", "words": ["hop"]}, {"category": "x", "words": ["owl"]}]',
        "hop/A | owl",
    ),
    ('{"owl": "easy", "sulk": "hard"}', "owl/easy | sulk/hard"),
    ('{"owl": "a bird", "word": "a unit of speech", "fork": "cutlery"}', "owl | word | fork"),
    ('{"1": "owl", "2": "fork"}', "owl | fork"),
    ('{"owl": {"difficulty": "easy"}, "sulk": {"difficulty": "hard"}}', "owl/easy | sulk/hard"),
    ('{"name": "Party", "words": "owl, fork"}', "owl | fork"),
    ('[["owl", "easy"], ["sulk", "hard"]]', "owl/easy | sulk/hard"),
    ('{"word": "owl"}\n{"word": "fork"}\n', "owl | fork"),
    ('["owl", {"word": "sulk", "difficulty": "hard"}]', "owl | sulk/hard"),
]
YAML = [
    ("Animals: owl, cat\nKitchen: pan, pot", "owl/P | cat/P | pan | pot"),
    (
        "- no\n- 007\n- 1:30\n- 2001-01-01\n- null\n- 0x10\n- on",
        "no | 007 | 1:30 | 2001-01-01 | null | 0x10 | on",
    ),
    ("easy: &few [owl]\nhard:\n  - sulk # later\n", "owl/easy | sulk/hard"),
    ("- &base {word: owl, level: easy}\n- {<<: *base, word: fork}", "owl/easy | fork/easy"),
    ("- owl: easy\n- sulk: hard", "owl/easy | sulk/hard"),
    ("words: |\n  owl\n  hop, skip\n", "owl | hop, skip"),
    ("---\n- owl\n---\n- fork\n", "owl | fork"),
    ("owl\nfork\n", "owl | fork"),
    ("- !!python/object/apply:os.getcwd [owl]", "owl"),
]
SHAPES = [
    *(("list.txt", *case) for case in LINES + COMMA_LISTS + TEXT_TABLES),
    *(("list.csv", *case) for case in CSV),
    *(("list.json", *case) for case in JSON),
    *(("list.yaml", *case) for case in YAML),
    ("misnamed.txt", '["owl", "fork"]', "owl | fork"),
]


@pytest.mark.parametrize(("name", "content", "expected"), SHAPES)
def test_a_list_is_read_as_it_was_meant(load, name, content, expected):
    assert brief(load(name, content)) == expected


TWO_LANGUAGES = "Nr;Deutsch;English\n1;Eule;owl\n2;Gabel;fork"
WITH_CLUES = json.dumps({term: ["this", "that"] for term in "bcfgijkl"})
AMBIGUOUS = [
    ("a.txt", "owl\tmop\tjam\nbus\tegg\that", "column", "all", "owl | mop | jam | bus | egg | hat"),
    ("a.txt", "owl: a bird\nfork: cutlery\nmop: wet", "separator", ": ", "owl | fork | mop"),
    ("a.txt", "owl=Eule\nfork=Gabel\nmop=Mopp", "separator", "=", "owl | fork | mop"),
    ("a.txt", "owl " * 20 + "fork", "separator", "space", "owl | fork"),
    ("a.json", WITH_CLUES, "column", "keys", "b | c | f | g | i | j | k | l"),
    ("a.csv", TWO_LANGUAGES, "column", "english", "owl | fork"),
    ("a.csv", TWO_LANGUAGES, "column", "2", "Eule | Gabel"),
    ("a.csv", TWO_LANGUAGES, "column", "C", "owl | fork"),
    ("a.txt", TWO_LANGUAGES.replace(";", "\t"), "column", "Deutsch", "Eule | Gabel"),
    ("a.csv", "Birds,Tools\nowl,saw", "column", "tools", "saw"),
    ("a.csv", "word (de),word (en)\nEule,owl", "column", "word (en)", "owl"),
    ("a.txt", "Eule,owl\nGabel,fork", "column", "all", "Eule | owl | Gabel | fork"),
    ("a.txt", "hop, skip\nowl", "separator", "none", "hop, skip | owl"),
    ("a.txt", "hop, skip\nowl", "separator", "comma", "hop | skip | owl"),
    ("a.json", '{"de": ["Eule"], "en": ["owl"]}', "column", "en", "owl"),
    ("a.json", '[{"de": "Eule", "en": "owl"}]', "column", "de", "Eule"),
    ("a.json", '{"de": [{"word": "Eule"}], "en": [{"word": "owl"}]}', "column", "de", "Eule"),
]


@pytest.mark.parametrize(("name", "content", "option", "value", "expected"), AMBIGUOUS)
def test_a_doubt_names_the_option_that_settles_it(load, name, content, option, value, expected):
    with pytest.raises(UserError, match=f"--{option}"):
        load(name, content)
    assert brief(load(name, content, **{option: value})) == expected


@pytest.mark.parametrize(
    ("content", "options", "expected"),
    [
        ("word\nowl", {"header": False}, "word | owl"),
        ("word\nowl", {"separator": ","}, "owl"),
        ("Birds\nowl", {"header": True}, "owl"),
        ("Birds\nby me\nowl", {"skip_rows": 2}, "owl"),
        ("hop, skip", {"separator": "none"}, "hop, skip"),
        ("owl fork\nmop kite jam", {"separator": "space"}, "owl | fork | mop | kite | jam"),
        ("owl::a bird\nfork::cutlery", {"separator": "::"}, "owl | fork"),
        ("Eule\towl\nGabel\tfork", {"column": "2"}, "owl | fork"),
        ("word,hint\nowl,hoots", {"column": "hint"}, "hoots"),
        ("# sign\nC#m\nDear:", {"literal": True}, "# sign | C#m | Dear:"),
    ],
)
def test_each_guess_can_be_overridden(load, content, options, expected):
    assert brief(load("list.txt", content, **options)) == expected


@pytest.mark.parametrize(
    ("name", "content"), [("a.txt", "owl\nfork"), ("a.csv", "word\nowl"), ("a.json", '["owl"]')]
)
def test_a_column_that_is_not_there_is_an_error(load, name, content):
    with pytest.raises(UserError, match='"Wort"'):
        load(name, content, column="Wort")


def test_every_entry_is_kept_or_skipped_with_its_place_and_reason(load):
    rows = [
        "word,hint",
        "Äpfel,a",
        "äPFEL,b",
        "x" * 61 + ",c",
        "猫,d",
        ",lost",
        "\ue000,e",
        "y" * 60,
    ]
    built = load("list.csv", "\n".join(rows))
    assert [term.text for term in built.terms] == ["Äpfel", "y" * 60]
    assert [(where, text, reason[:12]) for where, text, reason in built.skipped] == [
        ("line 3", "äPFEL", "duplicate of"),
        ("line 4", "x" * 61, "too long: 61"),
        ("line 5", "猫", "no glyph for"),
        ("line 6", "lost", "no term in t"),
        ("line 7", "\ue000", "no glyph for"),
    ]
    assert built.skipped[0].reason == "duplicate of line 2"


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", "owl\tfork\nmop\tkite"),
        ("a.json", '{"words": ["owl", "mop"], "more": ["fork", "kite"]}'),
    ],
)
def test_words_that_were_passed_over_get_a_warning(load, name, content):
    built = load(name, content)
    assert brief(built) == "owl | mop"
    assert "--column all" in built.warnings[0]
    assert len(load(name, content, column="all").terms) == 4


def test_sheets_named_after_labels_and_themes_are_all_read(load):
    workbook = xlsx(Animals=[["Animals"], ["owl"]], Objects=[["fork"]], Food=[["soup"]])
    assert brief(load("a.xlsx", workbook)) == "owl/P | fork/O | soup"


def test_a_yaml_term_with_a_colon_is_reported_not_mangled(load):
    built = load("list.yml", "- owl\n- Star Wars: A New Hope\n")
    assert brief(built) == "owl"
    assert built.skipped[0][:2] == ("item 2", "Star Wars: A New Hope")


def test_the_report_says_how_the_file_was_read(load):
    built = load("list.csv", "Abend\n\nNr;Wort\n1;Bär\n".encode("cp1252"))
    for guess in ("separator semicolon", "cp1252", "header in line 3", 'column 2 ("Wort")'):
        assert guess in built.read_as


def test_a_deck_too_small_for_a_game_gets_a_warning(load):
    words = [f"word {number}" for number in range(32)]
    assert load("list.txt", "\n".join(words)).warnings == []
    assert "too small" in load("list.txt", "\n".join(words[1:])).warnings[0]
    assert "AP has 0" in load("list.txt", "Objects:\n" + "\n".join(words)).warnings[0]

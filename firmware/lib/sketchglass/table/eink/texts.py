"""What only the e-ink unit says, or says shorter to fit a button: English, then German."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sketchglass.play.kit import Kit

TEXTS = {
    "more": ("More", "Mehr"),
    "more_has": ("More: {}", "Mehr: {}"),
    "line": ("Next line", "Zeile"),
    "show": ("Show word", "Wort zeigen"),
    "peek": ("Word", "Wort"),
    "play_again": ("New game", "Noch mal"),
    "only_for": ("Only for {}", "Nur für {}"),
    "picturists": ("Picturists only", "Nur wer malt"),
    "hide": ("Hide", "Verdecken"),
    "hide_and": ("Hide and start", "Verdecken und los"),
    "then_got_it": ("again: Guessed!", "noch mal: Erraten!"),
    "start_stop": ("Start / Stop", "Start / Stopp"),
    "second_try": ("2nd try", "2. Versuch"),
    "continue": ("Continue", "Weiter"),
    "last_game": ("Last game", "Ergebnis"),
    "swap": ("Swap", "Tauschen"),
    "settings": ("Settings", "Optionen"),
    "home": ("Home", "Anfang"),
    "pad_on": ("Pad on your forehead, then start.", "Pad auf die Stirn, dann Start."),
    "pass_on": ("5 s each: pass me on at the beep.", "Je 5 s: beim Ton weitergeben."),
    "readers": ("Read in turn: {}", "Es lesen nacheinander: {}"),
    "five_seconds": ("You have 5 s.", "Du hast 5 s."),
    "look": ("{} may look at the drawing.", "{} darf das Bild ansehen."),
    "lights": ("Live time: see the lights.", "Genaue Zeit: siehe Lichter."),
}


def say(kit: "Kit", key: str, *values: object) -> str:
    if key not in TEXTS:
        return kit.say(key, *values)
    return TEXTS[key][kit.settings["language"]].format(*values)

"""What only the e-ink unit says, or says shorter to fit a button: English, then German."""

from sketchglass.play.settings import LANGUAGES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from sketchglass.play.kit import Kit

TEXTS = {
    "more": ("More", "Mehr"),
    "more_has": ("More: {}", "Mehr: {}"),
    "line": ("Next line", "Zeile"),
    "peek": ("Show word", "Wort zeigen"),
    "only_for": ("Only for {}", "Nur für {}"),
    "picturists": ("Picturists only", "Nur für Malende"),
    "hide": ("Hide", "Verdecken"),
    "hide_and": ("Hide and start", "Verdecken und los"),
    "then_got_it": ("again: Guessed!", "noch mal: Erraten!"),
    "start_stop": ("Start / Stop", "Start / Stopp"),
    "second_try": ("2nd try", "2. Versuch"),
    "swap": ("Swap", "Tauschen"),
    "settings": ("Settings", "Optionen"),
    "home": ("Home", "Anfang"),
    "pad_on": ("Then put the pad on your forehead.", "Dann das Pad auf die Stirn."),
    "pad_on_now": ("Pad on your forehead, then start.", "Pad auf die Stirn, dann Start."),
    "pass_on": ("5 s each: pass me on at the beep.", "Je 5 s: beim Ton weitergeben."),
    "five_seconds": ("You have 5 s.", "Du hast 5 s."),
    "look": ("{} may look at the drawing.", "{} darf das Bild ansehen."),
    "lights": ("The lights show the time left.", "Die Lichter zeigen die Restzeit."),
}


def say(kit: "Kit", key: str, *values: object) -> str:
    if key not in TEXTS:
        return kit.say(key, *values)
    return TEXTS[key][LANGUAGES.index(kit.language)].format(*values)

"""What the pad says, in English and German. Until a table unit names the language, it says both."""

HINT_TITLE = ("Draw with a finger", "Zeichne mit dem Finger")
HINT_BUTTON = (
    "Press the button to erase, hold it to undo",
    "Taste drücken löscht, halten holt zurück",
)
HINT_PAIR = ("Hold it for 5 seconds to pair", "Zum Koppeln 5 Sekunden halten")

KEEP_HOLDING = ("Keep holding to pair: %d", "Zum Koppeln weiter halten: %d")
SEARCHING = (
    "Now start pairing in the table unit's settings",
    "Jetzt am Tischgerät in den Einstellungen koppeln",
)
PAIRED = ("Paired with the table unit", "Mit dem Tischgerät gekoppelt")
PAIRED_UNSAVED = (
    "Paired, but not saved: restart and pair again",
    "Nicht gespeichert: neu starten und neu koppeln",
)
NOT_PAIRED = ("No table unit answered", "Kein Tischgerät hat geantwortet")
BATTERY_LOW = ("Battery low", "Akku fast leer")
BATTERY_EMPTY = (
    "Battery empty. Please switch off and charge",
    "Akku leer. Bitte ausschalten und laden",
)
FAULTS = {
    "touch": ("The touch panel does not answer", "Der Touchscreen antwortet nicht"),
    "gauge": ("The battery gauge does not answer", "Die Akkuanzeige antwortet nicht"),
}


def say(phrase: "tuple[str, str]", language: "str | None") -> str:
    return "\n".join(phrase) if language is None else phrase[language == "de"]

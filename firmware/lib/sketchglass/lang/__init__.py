"""Every text of the units, in one file a language. A file is loaded when it is first needed."""

import sys

from sketchglass.loader import load

# A language's place here is its number in the save record and on the air: add only at the end.
LANGUAGES = ("en", "de", "fr", "es")

_loaded: "dict[str, dict[str, str]]" = {}


def texts(code: str) -> "dict[str, str]":
    if code not in _loaded:
        name = "sketchglass.lang." + code
        _loaded[code] = load(name).TEXTS
        # Nothing else may hold the file, so that `forget` frees it.
        del sys.modules[name]
        globals().pop(code, None)
    return _loaded[code]


def say(code: str, key: str, *values: object) -> str:
    text = texts(code).get(key) or texts("en")[key]
    return text.format(*values) if values else text


def forget() -> None:
    """Call when the language changes."""
    _loaded.clear()

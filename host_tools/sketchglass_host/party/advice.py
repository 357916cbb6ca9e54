"""Rewrites messages that were written for the command line, for the host's page.

An option that the page has a control for is called by that control's label, and offered as a
button. Advice to use any other option, or a command that the page replaces, is left out.
"""

import re
from typing import Any

# For each option: the page's field, the label, and the value to set. None lets the host type one.
_CONTROLS: dict[str, tuple[str, str, object]] = {
    "--column all": ("column", "Take every column", "all"),
    "--sheet all": ("sheet", "Take every sheet", "all"),
    "--separator none": ("separator", "One term a line", "none"),
    "--literal": ("literal", "Take every line as it is", True),
    "--partial": ("partial", "Skip what cannot be used", True),
    "--header": ("header", "First row is headings", True),
    "--no-header": ("header", "First row is a term", False),
    "--column": ("column", "Column of terms", None),
    "--hint": ("hint", "Column of hints", None),
    "--separator": ("separator", "Separator", None),
    "--sheet": ("sheet", "Sheet", None),
    "--language": ("language", "Language", None),
    "--encoding": ("encoding", "Encoding", None),
    "--skip-rows": ("skip_rows", "Rows to skip", None),
    "--name": ("name", "Deck's name", None),
}
_USERS_TEXT = r"""(?<!\w)(?:"[^"]*"|'[^']*')"""
_KNOWN = re.compile("|".join(rf"{option}(?![\w-])" for option in _CONTROLS))
_UNKNOWN = r"(?:--[a-z]|`sketchglass (?:deck|drawings) )"
_WITHIN = r"(?:[^.()]|\.(?!\s|$))*"  # the rest of a sentence or bracket
_LEFT_OUT = re.compile(
    rf" \([^()]*{_UNKNOWN}[^()]*\)"  # a bracket
    rf"|(?:,? or |: add |; add )[^.,()]*{_UNKNOWN}{_WITHIN}"  # a sentence's last clause
    rf"|(?<=[.!?]) (?![^.]*, or ){_WITHIN}{_UNKNOWN}(?:[^.]|\.(?!\s|$))*\.?"  # a later sentence
)


def for_page(message: str) -> tuple[str, list[dict[str, Any]]]:
    """The message without command-line advice, and the buttons that replace that advice."""
    # Quoted text is the user's own. It is swapped for numbered markers, so that no rule sees it.
    quoted: list[str] = []
    buttons: dict[str, dict[str, Any]] = {}

    def hide(text: re.Match[str]) -> str:
        quoted.append(text[0])
        return f"\0{len(quoted) - 1}\0"

    def name_control(option: re.Match[str]) -> str:
        field, label, value = _CONTROLS[option[0]]
        buttons[label] = {"field": field, "label": label, "value": value}
        return f"“{label}”"

    text = re.sub(_USERS_TEXT, hide, message.replace("\0", ""))
    text = _LEFT_OUT.sub("", _KNOWN.sub(name_control, text))
    text = re.sub("\0([0-9]+)\0", lambda marker: quoted[int(marker[1])], text)
    return text, list(buttons.values())

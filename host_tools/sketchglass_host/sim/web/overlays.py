"""What the page lays over a unit's glass."""

from sketchglass import lang
from sketchglass_host.sim import Unit
from sketchglass_host.web.texts import texts

_SIGNS = {"more": " +", "less": " −"}


def page_texts(language: str) -> dict[str, str]:
    """With the game for one, by the name that it has on the unit."""
    return texts(language, "glass") | {"solo_game": lang.say(language, "glass")}


def is_dimmed(unit: Unit) -> bool:
    """A pad that is darker than the players have set it."""
    link = getattr(unit.app, "link", None) if unit.kind == "pad" else None
    return link is not None and 0 < round(100 * unit.backlight) < link.brightness


def targets_on(unit: Unit, language: str) -> list[dict[str, object]]:
    """What can be tapped on an LCD unit, so that a keyboard or a screen reader can reach it."""
    app = unit.app
    if app is None or unit.kind != "lcd":
        return []
    view, found = app.view, []
    for action_id, arg, *box in app.screen.targets:
        action = view.find(action_id, arg)
        label = action.label if action else texts(language, "glass").get(action_id, action_id)
        found.append(
            {
                "key": f"{action_id} {arg}",
                "label": label + _SIGNS.get(action_id, ""),
                "box": box,
                "main": action is not None and action == view.primary,
            }
        )
    return found

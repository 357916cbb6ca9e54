"""What the page lays over a unit's glass."""

from sketchglass_host.sim import Unit

_SIGNS = {"more": " +", "less": " −"}


def targets_on(unit: Unit) -> list[dict[str, object]]:
    """What can be tapped on an LCD unit, so that a keyboard or a screen reader can reach it."""
    app = unit.app
    if app is None or unit.kind != "lcd":
        return []
    view, found = app.view, []
    for action_id, arg, *box in app.screen.targets:
        action = view.find(action_id, arg)
        label = action.label if action else action_id
        found.append(
            {
                "key": f"{action_id} {arg}",
                "label": label + _SIGNS.get(action_id, ""),
                "box": box,
                "main": action is not None and action == view.primary,
            }
        )
    return found

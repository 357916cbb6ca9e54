"""Says in a few sentences what set-up did, and what is left to do."""

from sketchglass import VERSION
from sketchglass_host.setup.checking import Checked
from sketchglass_host.setup.steps import Outcome
from sketchglass_host.usb.choose import KIND_NAMES, UNIT_NAMES


def summary(outcome: Outcome) -> list[str]:
    lines = []
    for unit in outcome.units.values():
        name = f"The {KIND_NAMES[unit.installed.kind]} ({unit.installed.board.name})"
        lines.append(f"{name} has Sketchglass {VERSION}. {_verdict(unit.checked)}".strip())
        if not unit.installed.running:
            lines.append("  It was not seen to start. Run `sketchglass doctor`.")
        failed = unit.checked.failed if unit.checked else {}
        lines += [f"  {check}: {detail}" for check, detail in failed.items()]
    if role := outcome.next_role:
        name = UNIT_NAMES[role]
        lines.append(f"To pair it with a {name}, plug that in and run `sketchglass setup {role}`.")
    elif outcome.paired:
        lines.append("The kit is paired." + " Unplug it and play!" * outcome.ok)
    return lines


def _verdict(checked: Checked | None) -> str:
    if checked is None:
        return ""
    if checked.failed:
        return "Its self-test found a fault:"
    if not checked.guided:
        return "Its chips work; its screen and buttons were not tested."
    if checked.skipped:
        return f"Its self-test found no fault, but left out: {', '.join(checked.skipped)}."
    return "Its self-test is done."

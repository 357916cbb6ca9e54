"""Runs a unit's self-test, and applies the corrections that it finds."""

from dataclasses import dataclass, field
from typing import Any

from sketchglass.selftest.report import FAILED, SKIPPED
from sketchglass_host.setup.corrections import apply_lines, default_lines
from sketchglass_host.setup.guide import Guide, Question
from sketchglass_host.setup.survey import port_of
from sketchglass_host.usb import connect
from sketchglass_host.usb.choose import UNIT_NAMES

_AUTOMATIC_SECONDS = 60
_GUIDED_SECONDS = 20 * 60

Check = dict[str, str]


@dataclass
class Checked:
    """What a unit's self-test found."""

    guided: bool = False
    """Whether somebody answered the unit's questions. If not, only its chips were checked."""
    failed: dict[str, str] = field(default_factory=dict)
    """What is still wrong, by the check's name."""
    skipped: list[str] = field(default_factory=list)
    corrections: list[str] = field(default_factory=list)
    """The lines that were changed in settings.toml."""


def check_unit(device: str, role: str, guided: bool, radio: bool, guide: Guide) -> Checked:
    """Tests a unit, and again after each correction.

    `guided` adds the steps that need a person. `radio` is whether a paired unit can answer.
    """
    result, name = Checked(guided), UNIT_NAMES[role]
    guide.say(f"Now follow the {name}'s screen." if guided else f"Checking the {name}'s chips.")
    while True:
        with connect(role, device) as unit:
            if guided:
                report = unit.call("firmware", "ask", "self_test", radio, seconds=_GUIDED_SECONDS)
            else:
                report = unit.call("firmware", "ask", "report", seconds=_AUTOMATIC_SECONDS)
            checks = _checks_of(report)
            changed = apply_lines(unit, [line for check in checks for line in _cures(check)])
            unit.watch_start = True
        device = port_of(unit.board.uid, device)
        result.corrections += changed
        result.skipped = [check["name"] for check in checks if check["status"] == SKIPPED]
        result.failed = {
            check["name"]: check["detail"]
            for check in checks
            if check["status"] == FAILED and not set(_cures(check)) & set(changed)
        }
        for check in checks:
            for line in set(_cures(check)) & set(changed):
                guide.say(f"{check['detail']} Corrected: {line}")
        if not changed or guided and not guide.ask(Question.SELF_TEST, f"Test the {name} again?"):
            return result


def _checks_of(report: dict[str, Any]) -> list[Check]:
    """The report's checks, and any with a correction from a test run earlier on the unit."""
    earlier = (report.get("guided") or {}).get("checks", [])
    names = {check["name"] for check in report["checks"]}
    return [*report["checks"], *(c for c in earlier if c["setting"] and c["name"] not in names)]


def _cures(check: Check) -> list[str]:
    """The lines of settings.toml that should fix this check."""
    if check["name"] == "settings":  # its detail names the settings that have a bad value
        return [line for key, line in default_lines().items() if key in check["detail"]]
    return [check["setting"]] if check["setting"] else []

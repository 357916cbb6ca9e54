"""Rare faults of a unit, each brought about directly on a new board. They run on MicroPython."""

import checks
from rig.unit import unit

from faults import parts, screens, starts, verdicts


def main():
    checks.run((parts, screens, starts, verdicts))
    print(unit.kind, "passed")

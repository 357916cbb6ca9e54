"""Rare turns of the code that needs no board. Both interpreters run them, and must agree.

Each check is given a table unit's drive, which it may write to.
"""

import checks

from cases import links, moves, reports, stores, texts


def main(drive):
    checks.run((links, moves, reports, stores, texts), drive)

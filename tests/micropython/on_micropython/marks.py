"""Runs a script over an instrumented drive, and prints last which statements it reached."""

import builtins
import json
import sys


def record(script, statements):
    marks = builtins.REACHED = [0] * statements
    script(sys.argv[2])
    print(json.dumps([number for number, mark in enumerate(marks) if mark]))


def tour(drive):
    from tour.main import main

    main()


def cases(drive):
    sys.path.insert(0, drive + "/lib")
    from cases import main

    main(drive)


def faults(drive):
    sys.path.insert(0, drive + "/lib")
    __import__("rig.life")
    from faults import main

    main()

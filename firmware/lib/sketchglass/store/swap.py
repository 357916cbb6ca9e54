"""Finishes or drops an upload that was interrupted.

The PC puts new files into /incoming and, once they are checked, adds a list of moves. If that list
is there, the moves are completed, however often they are interrupted. If not, the new files are
deleted. The PC runs this same source, so it imports nothing of ours.
"""

import os

FOLDER = "incoming"
PLAN = "plan"
PLAN_HEADER = "sketchglass swap 1"
REMOVE = "-"


def pending(root: str = "/") -> bool:
    return exists(root + FOLDER)


def finish(root: str = "/") -> bool:
    """Completes or discards an upload. True if there was one. The drive must be writable."""
    if not pending(root):
        return False
    folder = root + FOLDER + "/"
    if exists(folder + PLAN):
        with open(folder + PLAN, "rb") as file:
            plan = file.read()
        if plan.startswith(PLAN_HEADER.encode() + b"\n"):
            for line in plan.decode().split("\n")[1:-1]:
                staged, target = line.split("\t")
                if staged == REMOVE:
                    remove(root, target)
                elif exists(folder + staged):
                    _move(folder + staged, root, target)
        os.remove(folder + PLAN)
    for name in os.listdir(root + FOLDER):
        if exists(folder + name):  # macOS removes a file's "._" twin with it
            os.remove(folder + name)
    os.rmdir(root + FOLDER)
    return True


def exists(path: str) -> bool:
    try:
        os.stat(path)
    except OSError:
        return False
    return True


def remove(root: str, target: str) -> None:
    if exists(root + target):
        os.remove(root + target)
    # An empty folder left in /lib would hide a module of the same name.
    for parent in reversed(_parents(root, target)[1:]):
        if exists(parent) and not os.listdir(parent):
            os.rmdir(parent)


def _move(staged: str, root: str, target: str) -> None:
    for parent in _parents(root, target):
        if not exists(parent):
            os.mkdir(parent)
    if exists(root + target):
        os.remove(root + target)
    os.rename(staged, root + target)


def _parents(root: str, target: str) -> "list[str]":
    parts = target.split("/")
    return [root + "/".join(parts[:depth]) for depth in range(1, len(parts))]

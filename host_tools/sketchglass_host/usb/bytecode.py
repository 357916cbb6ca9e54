"""Decides whether a board gets precompiled modules."""

from sketchglass_host import precompiled as mpy
from sketchglass_host.usb.files import DriveFiles, Files, NoRoomError
from sketchglass_host.usb.repl import BoardError
from sketchglass_host.usb.unit import Unit


def takes_bytecode(unit: Unit | None, files: Files) -> bool:
    """Whether to install .mpy files: only on a tested CircuitPython that runs a small one
    correctly.
    """
    if unit is None or unit.board.version not in mpy.TRIED_VERSIONS:
        return False
    try:
        check = mpy.precompiled({mpy.CHECK_FILE: mpy.CHECK_SOURCE})
        files.commit(files.differing(check))
        if isinstance(files, DriveFiles):
            files.flush(check)
            files.await_landing(unit.files, check)
        if unit.call("bytecode", "check_bytecode", mpy.CHECK_MODULE) == mpy.CHECK_RESULT:
            return True
    except (mpy.CompilerError, NoRoomError):
        return False
    except BoardError:
        pass
    files.commit({}, list(check))
    return False

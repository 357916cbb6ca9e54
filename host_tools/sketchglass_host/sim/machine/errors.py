"""Formats exceptions and tracebacks as CircuitPython does."""

import traceback

# The board's numbers, which are not those of every PC.
ERRNO = {
    "EPERM": 1,
    "ENOENT": 2,
    "EIO": 5,
    "EBADF": 9,
    "EAGAIN": 11,
    "ENOMEM": 12,
    "EACCES": 13,
    "EEXIST": 17,
    "ENODEV": 19,
    "ENOTDIR": 20,
    "EISDIR": 21,
    "EINVAL": 22,
    "ENOSPC": 28,
    "EROFS": 30,
    "ETIMEDOUT": 116,
}
_TEXTS = {number: name for name, number in ERRNO.items()} | {
    1: "Operation not permitted",
    2: "No such file/directory",
    5: "Input/output error",
    13: "Permission denied",
    17: "File exists",
    19: "No such device",
    22: "Invalid argument",
    28: "No space left on device",
    30: "Read-only filesystem",
}
DRIVE_PREFIX = "CIRCUITPY:"  # marks code that was compiled for the board


class Halt(BaseException):
    """Raised inside firmware whose processor has been stopped, to unwind its stack."""


class ReloadException(BaseException):  # noqa: N818 (CircuitPython's name)
    pass


class DeepSleepRequest(BaseException):
    pass


def os_error(name: str, path: str = "") -> OSError:
    """A plain OSError: the board has no FileNotFoundError or other subclasses."""
    number = ERRNO[name]
    error = OSError()
    error.errno, error.strerror = number, _TEXTS[number] + (f": {path}" if path else "")
    error.args = (number, error.strerror) if path else (number,)
    return error


def deinited() -> ValueError:
    return ValueError(
        "Object has been deinitialized and can no longer be used. Create a new object."
    )


def integer(value: object) -> int:
    if not isinstance(value, int):
        raise TypeError(f"can't convert {type(value).__name__} to int")
    return value


def in_range(value: object, low: int, high: int, name: str) -> int:
    if not isinstance(value, int):
        raise TypeError(f"{name} must be of type int, not {type(value).__name__}")
    if not low <= value <= high:
        raise ValueError(f"{name} must be {low}-{high}")
    return value


def traceback_lines(error: BaseException, limit: int | None = None) -> list[str]:
    frames = [
        (frame.f_code.co_filename, line, f", in {frame.f_code.co_name}")
        for frame, line in traceback.walk_tb(error.__traceback__)
    ]
    name, text = type(error).__name__, str(error)
    if isinstance(error, SyntaxError):
        frames.append((error.filename or "", error.lineno or 1, ""))
        text = "invalid syntax"
    elif isinstance(error, ImportError):
        name = "ImportError"
    elif isinstance(error, UnicodeError):
        name, text = "UnicodeError", ""
    elif isinstance(error, OSError) and len(error.args) == 1 and error.args[0] in _TEXTS:
        text = f"[Errno {error.args[0]}] {_TEXTS[error.args[0]]}"
    lines = [
        f'  File "{file.removeprefix(DRIVE_PREFIX)}", line {line}{where}\n'
        for file, line, where in frames
        if file.startswith(DRIVE_PREFIX)
    ]
    if limit is not None:
        lines = lines[:limit] if limit >= 0 else lines[limit:]
    heading = ["Traceback (most recent call last):\n"] if lines else []
    return [*heading, *lines, f"{name}: {text}\n"]

"""What the direct scripts share. Both interpreters run this file."""

import json


def refusal(kind, function, *arguments):
    """The text of the error that the call must raise."""
    try:
        function(*arguments)
    except kind as error:
        return str(error)
    raise AssertionError(f"not refused: {function} {arguments}")


def failing(error):
    def fail(*_, **__):
        raise error

    return fail


class Replaced:
    """An attribute has another value inside the `with` block."""

    def __init__(self, owner, name, value):
        self._owner, self._name, self._value = owner, name, value

    def __enter__(self):
        self._old = getattr(self._owner, self._name)
        setattr(self._owner, self._name, self._value)

    def __exit__(self, *_):
        setattr(self._owner, self._name, self._old)


def run(modules, *arguments):
    """Calls every check_* function, and prints what it yields, if it does, a line each."""
    for module in modules:
        for name in sorted(dir(module)):
            if name.startswith("check_"):
                for result in getattr(module, name)(*arguments) or ():
                    print(json.dumps([name, result]))

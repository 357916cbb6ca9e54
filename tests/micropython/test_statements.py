import builtins

from support.statements import instrumented

SOURCE = b'''"""A docstring."""
TYPE_CHECKING = False
if TYPE_CHECKING:
    import typing
def abstract():
    raise NotImplementedError
def half(number):
    if number % 2:
        raise ValueError
    return number // 2
half(4)
'''


def test_only_statements_that_ran_are_marked(monkeypatch):
    marked, places = instrumented({"sample.py": SOURCE})
    marks = [0] * len(places)
    monkeypatch.setattr(builtins, "REACHED", marks, raising=False)
    exec(marked["sample.py"], {})
    lines = [line for _, line in places]
    assert dict(zip(lines, marks, strict=True)) == {2: 1, 9: 0, 10: 1, 11: 1}

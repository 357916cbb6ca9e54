import pytest

START = "from ulab import numpy as np\nones = np.zeros((100, 100)) + 1\n"


def test_it_computes_in_the_boards_precision_and_charges_for_it(bare):
    _, unit = bare.run(
        START + "import time\nbegan = time.monotonic_ns()\nproduct = np.dot(ones, ones)\n"
        "time.sleep(0)\ntook = time.monotonic_ns() - began\nlost = (product + 1e10 - 1e10)[0, 0]"
    )
    assert unit.globals["lost"] == 0
    assert 100 < unit.globals["took"] / 1e6 < 250  # ms, for a million multiplications


@pytest.mark.parametrize(
    ("code", "error"),
    [
        ("np.zeros((2, 2, 2))", "ValueError"),
        ("np.matmul", "AttributeError"),
        ("ones @ ones", "TypeError"),
        ("ones[[1, 2]]", "TypeError"),
        ("np.dot(ones, ones[:5])", "ValueError"),
        ("ones[:, :50].reshape((5000,))", "NotImplementedError"),
    ],
)
def test_what_the_board_lacks_or_does_otherwise_is_refused(bare, code, error):
    assert bare.error(START + code).startswith(error)

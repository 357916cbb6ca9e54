import pytest

from sketchglass_host.demo.doodles import own_sketches
from sketchglass_host.guessing import load_model, provide_ulab

provide_ulab()


@pytest.fixture(scope="session")
def model():
    return load_model()


@pytest.fixture(scope="session")
def doodles():
    """By word. The guesser was trained on none of them."""
    return {sketch.word: sketch for sketch in own_sketches(more=True)}

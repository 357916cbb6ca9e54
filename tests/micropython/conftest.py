from pathlib import Path

import pytest

import sketchglass_host
from sketchglass_host.micro import interpreter
from support.micropython import micropython_path

_FOLDERS = (
    Path(__file__).parent / "on_micropython",
    Path(__file__).parents[1],
    Path(sketchglass_host.__file__).parents[1],
)


@pytest.fixture(scope="session")
def micropython():
    """Runs code that can also import on_micropython/, support and the demo's script."""
    micropython_path()
    return lambda code, *arguments, heap="8M": interpreter.run(
        code, *arguments, heap=heap, path=_FOLDERS
    )

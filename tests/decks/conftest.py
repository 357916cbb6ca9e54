import pytest
from click.testing import CliRunner

from sketchglass_host.cli import sketchglass
from sketchglass_host.decks import build_from_file


@pytest.fixture
def save(tmp_path):
    def save(name, content):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save


@pytest.fixture
def load(save):
    """Saves a list under a name and imports it."""
    return lambda name, content, **options: build_from_file(save(name, content), **options)


@pytest.fixture
def deck_command(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda *arguments: CliRunner().invoke(
        sketchglass, ["deck", *map(str, arguments)], catch_exceptions=False
    )

"""The pages' translations: one TOML file per language. A missing text falls back to English."""

import tomllib
from functools import cache
from pathlib import Path

_FILES = {path.stem: path for path in Path(__file__).parent.glob("*.toml")}


@cache
def texts(language: str, page: str) -> dict[str, str]:
    english, own = (
        tomllib.loads(_FILES.get(code, _FILES["en"]).read_text("utf-8")).get(page, {})
        for code in ("en", language)
    )
    return dict(english | own)

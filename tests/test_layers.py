"""The firmware's packages import each other in one direction only."""

import ast
from pathlib import Path

import sketchglass

PACKAGE = Path(sketchglass.__file__).parent
# A package may import those on later lines, as in docs/maintainers/architecture.md.
LAYERS = (
    "runner",
    "selftest table pad",
    "games",
    "play guesser gfx",
    "boards link",
    "chips store",
    "text rules lang battery",
    "loader",
    "load_order",
)
DEPTH = {name: depth for depth, names in enumerate(LAYERS) for name in names.split()}


def imported(node):
    """The modules that this code imports when it runs: those for type checking do not count."""
    if isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING":
        return
    if isinstance(node, ast.ImportFrom):
        yield from (f"{node.module}.{alias.name}" for alias in node.names)
    elif isinstance(node, ast.Import):
        yield from (alias.name for alias in node.names)
    for child in ast.iter_child_nodes(node):
        yield from imported(child)


def test_imports_run_one_way():
    upward = set()
    for path in PACKAGE.rglob("*.py"):
        own = path.relative_to(PACKAGE).parts[0].removesuffix(".py")
        if own in ("__init__", "old_names"):
            continue
        for module in imported(ast.parse(path.read_bytes())):
            top, other = (module + ".").split(".")[:2]
            assert top != "sketchglass_host", path
            foreign = top == "sketchglass" and other not in (own, "VERSION")
            if foreign and DEPTH[other] <= DEPTH[own]:
                upward.add((own, other))
    assert not upward

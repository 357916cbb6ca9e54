"""What an install consists of."""

import ast
import dis
import json
import re
import zlib
from base64 import b64decode
from pathlib import Path
from types import CodeType

import pytest

import sketchglass
from sketchglass import lang
from sketchglass.boards.descriptions import DESCRIPTIONS, describe
from sketchglass_host import drive
from sketchglass_host.compact import compact
from sketchglass_host.constants import with_constants_inlined
from sketchglass_host.minify import minified
from sketchglass_host.packed_code import DEFLATED_MODULES
from sketchglass_host.rooms import room_files


class Untyped(ast.NodeTransformer):
    def visit(self, node):
        if isinstance(node, ast.If | ast.Assign) and ast.unparse(node).startswith(
            ("if TYPE_CHECKING:", "TYPE_CHECKING =")
        ):
            return None
        if isinstance(node, ast.AnnAssign) and node.value:
            node = ast.Assign([node.target], node.value, lineno=node.lineno)
        if isinstance(node, ast.FunctionDef | ast.arg):
            node.returns = node.annotation = None
        return self.generic_visit(node)


def statements(source):
    """The syntax tree with its line numbers, less what does nothing."""
    tree = Untyped().visit(ast.parse(source))
    for node in ast.walk(tree):
        node.col_offset = node.end_col_offset = node.end_lineno = 0
        if isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef):
            body = node.body[1:] if ast.get_docstring(node) else node.body
            node.body = [statement for statement in body if not isinstance(statement, ast.Pass)]
    return ast.dump(tree, include_attributes=True)


def bytecode(source):
    """Every instruction with its line, and public parameters' names. Other locals are numbered."""

    def listing(code):
        public = not re.match("_[a-z]", code.co_name)
        first = 1 if public else code.co_argcount
        yield code.co_name, code.co_varnames[first : code.co_argcount + code.co_kwonlyargcount]
        for step in dis.get_instructions(code):
            if isinstance(step.argval, CodeType):
                yield from listing(step.argval)
            elif step.opcode in dis.haslocal or step.opcode in dis.hasfree:
                if step.opname not in ("MAKE_CELL", "LOAD_CLOSURE"):  # sorted by name
                    names = (step.argval,) if isinstance(step.argval, str) else step.argval
                    yield step.opname, [numbers.setdefault((code, n), len(numbers)) for n in names]
            else:
                yield step.opname, step.argval, step.positions.lineno

    numbers = {}
    return list(listing(compile(source, "module", "exec")))


@pytest.mark.parametrize("kind", drive.KINDS)
def test_an_install_leaves_room_for_decks_and_drawings(kind):
    for compiled, most_kib in ((True, 800), (False, 900)):
        files = drive.drive_files(kind, compiled=compiled) | room_files(describe(kind))
        assert drive.space_taken(files) <= most_kib * 1024


@pytest.mark.parametrize("kind", drive.KINDS)
def test_each_kind_has_every_module_that_its_modules_begin_by_importing(kind):
    files = drive.drive_files(kind)
    folders = drive.folders_of(files)
    for path in (path for path in files if path.endswith(".py")):
        for name in re.findall(
            rb"(?m)^from ((?:sketchglass|adafruit_register)[\w.]*)", files[path]
        ):
            stem = "lib/" + name.decode().replace(".", "/")
            assert f"{stem}.py" in files or stem in folders, f"{path} needs {stem}"


def test_space_is_counted_in_whole_clusters_with_the_folders():
    assert drive.space_taken({"a": b"x", "lib/b": bytes(513)}) == 512 + 1024 + 512


def test_the_drive_has_the_sources_own_statements_on_their_own_lines():
    firmware = Path(sketchglass.__file__).parents[1]
    libraries = Path(pytest.__file__).parents[1]
    shipped = {n: d for u in DESCRIPTIONS for n, d in drive.drive_files(u.kind, u.key).items()}
    modules = {path[4:]: data for path, data in shipped.items() if re.match(r"lib/.*\.py$", path)}
    ours = {path.relative_to(firmware).as_posix() for path in firmware.rglob("*.py")}
    ours = {path for path in ours if not path.startswith("sketchglass/old_names/")}
    ours = {path for path in ours if compact((firmware / path).read_bytes()).strip() != b"pass"}
    assert ours - {"sketchglass/store/gallery.py", "sketchglass/play/match.py"} <= set(modules)
    ours -= {f"sketchglass/lang/{code}.py" for code in lang.LANGUAGES}
    for path in (path for path in modules if path in ours or path.startswith("adafruit")):
        source = ((libraries if path.startswith("adafruit") else firmware) / path).read_bytes()
        if DEFLATED_MODULES.fullmatch("lib/" + path):
            imports, _, packed = modules[path].rpartition(b"import binascii,zlib;")
            rest = zlib.decompress(b64decode(packed.split(b'"')[1]))
            modules[path] = imports + rest[imports.count(b"\n") :]
        # Lines for old names may follow the source's own.
        data = b"".join(modules[path].splitlines(keepends=True)[: source.count(b"\n")])
        assert statements(compact(source)) == statements(source), path
        assert bytecode(data) == bytecode(with_constants_inlined(compact(source))), path
        assert data.count(b"# SPDX-") == source.count(b"# SPDX-"), path


@pytest.mark.parametrize("code", lang.LANGUAGES)
def test_the_drive_has_every_text_deflated(code):
    files = drive.drive_files("pad")
    keys, texts = (
        json.loads(zlib.decompress(files[f"lib/sketchglass/lang/{name}.z"]))
        for name in ("keys", code)
    )
    assert dict(zip(keys, texts, strict=True)) == lang.texts(code)


def test_private_integers_are_written_in_where_that_cannot_change_the_meaning():
    kept = b'_TWICE = 1\n_TWICE += 1\n_SHOWN, _PAIRED = 2, 3\n_HALF = 1 / 2\nt = f"{_SHOWN}"\n'
    kept += b"_LONG = 1 << 255\nu = _LONG\n"
    source = b"_A, _B = 2, -3\n_C = const(_A << 4)\nPUBLIC = _B**_A + _C\n"
    assert with_constants_inlined(source + kept) == b"\n\nPUBLIC = (-3)**2 + 32\n" + kept


def test_text_that_looks_like_a_comment_or_an_indent_is_left_alone():
    source = b'def f():\n    """Gone."""\n# gone\nx = """\n    # kept\n"""\ndef g(): "kept"\n'
    assert compact(source) == b'def f():\n\tpass\n\nx = """\n    # kept\n"""\ndef g(): "kept"\n'


def test_locals_get_short_names_but_not_where_that_would_change_the_meaning():
    source = b"""total = 1
def add(amount, a):
    double, shown = 2 * amount, "a  b"  # gone
    return [total for total in (double, a)], total, f"{shown}"
"""
    assert minified("example.py", source).splitlines()[2:] == [
        b'\tb,shown=2*amount,"a  b"',
        b'\treturn[total for total in(b,a)],total,f"{shown}"',
    ]

"""Lists what a checkout offers to programs: `python tests/releases/surface.py CHECKOUT`.

Run it on each release, and keep the output beside this file. A line names a module, and then a
constant, function, class or member of a class, with its parameters if it can be called. A
line that starts with $ names a command and its options.
"""

import ast
import re
import sys
from pathlib import Path

import click

PACKAGES = ("firmware/lib/sketchglass", "host_tools/sketchglass_host")
# Programs that the PC tool sends to a unit or to MicroPython, and the old names' own table.
NOT_LIBRARIES = ("on_board", "programs", "rig", "__main__", "old_names", "__pycache__")


def parameters(function, is_method):
    """As in a `def`, without types, defaults or `self`: "(a, b=, *, c=)"."""
    spec = function.args
    positional = spec.posonlyargs + spec.args
    required = len(positional) - len(spec.defaults)
    parts = [each.arg + "=" * (n >= required) for n, each in enumerate(positional)]
    if spec.posonlyargs:
        parts.insert(len(spec.posonlyargs), "/")
    del parts[:is_method]
    if spec.vararg or spec.kwonlyargs:
        parts.append("*" + (spec.vararg.arg if spec.vararg else ""))
    for each, default in zip(spec.kwonlyargs, spec.kw_defaults, strict=True):
        parts.append(each.arg + "=" * (default is not None))
    if spec.kwarg:
        parts.append("**" + spec.kwarg.arg)
    return f"({', '.join(parts)})"


def fields(record):
    """The parameters of a dataclass or a NamedTuple, or nothing for any other class."""
    marks = [ast.unparse(each).split("(")[0] for each in record.decorator_list + record.bases]
    if marks not in (["dataclass"], ["NamedTuple"]):
        return ""
    given = [node for node in record.body if isinstance(node, ast.AnnAssign)]
    given = [node for node in given if not re.search("init=False|ClassVar", ast.unparse(node))]
    return f"({', '.join(node.target.id + '=' * bool(node.value) for node in given)})"


def names(body, owner="", is_record=False):
    for node in body:
        match node:
            case ast.FunctionDef(name) | ast.AsyncFunctionDef(name):
                marks = {ast.unparse(mark).split(".")[-1] for mark in node.decorator_list}
                signature = parameters(node, bool(owner) and "staticmethod" not in marks)
                if name == "__init__":
                    yield owner.removesuffix(".") + signature
                elif name[0] != "_" and "setter" not in marks:
                    plain = marks <= {"staticmethod", "classmethod", "contextmanager", "cache"}
                    yield owner + name + (signature if plain else "")
            case ast.ClassDef(name) if name[0] != "_" and not owner:
                members = list(names(node.body, name + ".", bool(fields(node))))
                if not any(member.startswith(name + "(") for member in members):
                    yield name + fields(node)
                yield from members
            case ast.Assign([ast.Name(name)], ast.Call(ast.Name("namedtuple"), [_, given])):
                yield f"{name}({', '.join(re.findall('[a-z_]+', ast.unparse(given)))})"
            case ast.AnnAssign() if owner and is_record:
                pass
            case ast.Assign([target], _) | ast.AnnAssign(target, _, ast.expr()):
                for each in getattr(target, "elts", [target]):
                    if getattr(each, "id", "_")[0] != "_" and each.id != "TYPE_CHECKING":
                        yield owner + each.id


def surface(checkout):
    for package in map(Path(checkout).joinpath, PACKAGES):
        for path in sorted(package.rglob("*.py")):
            parts = path.relative_to(package.parent).with_suffix("").parts
            if not set(parts) & set(NOT_LIBRARIES):
                module = ".".join(parts).removesuffix(".__init__")
                if found := list(names(ast.parse(path.read_bytes()).body)):
                    yield f"{module}: {'; '.join(found)}"


def commands(command, words="sketchglass"):
    """Each command's options, and the values of those that take a choice."""
    flags = []
    for option in command.params:
        names = [name for name in option.opts + option.secondary_opts if name[0] == "-"]
        choices = getattr(option.type, "choices", ())
        flags += names + [f"{(names or [option.name])[0]}={choice}" for choice in choices]
    yield words, flags or ["--help"]
    if isinstance(command, click.Group):
        context = click.Context(command)
        for name in command.list_commands(context):
            yield from commands(command.get_command(context, name), f"{words} {name}")


if __name__ == "__main__":
    sys.path[:0] = [str(Path(sys.argv[1], package).parent) for package in PACKAGES]
    from sketchglass_host.cli import sketchglass as main

    print(*surface(sys.argv[1]), sep="\n")
    print(*(f"$ {words}: {'; '.join(flags)}" for words, flags in commands(main)), sep="\n")

"""Statement coverage for an interpreter that cannot trace: each statement marks itself."""

import ast
import re

_FIRST_MARK = re.compile(rb"^REACHED\[", re.MULTILINE)


def _plain_statements(body):
    """Those that hold no others, less docstrings, typing-only blocks and abstract methods."""
    for node in body:
        if isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING":
            continue
        if isinstance(node, ast.Raise) and ast.unparse(node) == "raise NotImplementedError":
            continue
        if hasattr(node, "body"):
            for part in ("body", "handlers", "orelse", "finalbody"):
                yield from _plain_statements(getattr(node, part, ()))
        elif not isinstance(getattr(node, "value", None), ast.Constant) or not isinstance(
            node, ast.Expr
        ):
            yield node


def instrumented(files):
    """The Python files, with ours marking REACHED[n], and the (path, line) of each n."""
    marked, places = {path: files[path] for path in files if path.endswith(".py")}, []
    for path, source in marked.items():
        if "adafruit" not in path:
            lines = source.split(b"\n")
            for node in _plain_statements(ast.parse(source).body):
                line, at = lines[node.lineno - 1], node.col_offset
                lines[node.lineno - 1] = line[:at] + b"REACHED[%d]=1;" % len(places) + line[at:]
                places.append((path, node.lineno))
            # A global is found sooner than a built-in name.
            marked[path] = _FIRST_MARK.sub(b"REACHED=REACHED;REACHED[", b"\n".join(lines), 1)
    return marked, places

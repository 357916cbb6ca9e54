"""Statement coverage for an interpreter that cannot trace: each statement marks itself."""

import ast


def _plain_statements(body):
    """Those that hold no others, less declarations, and what only the type checker reads."""
    for node in body:
        if isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING":
            continue
        if hasattr(node, "body"):
            for part in ("body", "handlers", "orelse", "finalbody"):
                yield from _plain_statements(getattr(node, part, ()))
        elif not isinstance(getattr(node, "value", None), ast.Constant) or not isinstance(
            node, ast.Expr
        ):
            yield node


def instrumented(files):
    """Returns the files with our firmware's marking REACHED[n], and each n's (path, line)."""
    marked, places = dict(files), []
    for path, source in files.items():
        if path.endswith(".py") and "adafruit" not in path:
            lines = source.split(b"\n")
            for node in _plain_statements(ast.parse(source).body):
                line, at = lines[node.lineno - 1], node.col_offset
                lines[node.lineno - 1] = line[:at] + b"REACHED[%d]=1;" % len(places) + line[at:]
                places.append((path, node.lineno))
            marked[path] = b"\n".join(lines)
    return marked, places

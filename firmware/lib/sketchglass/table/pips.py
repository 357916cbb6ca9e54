"""The faces of a die."""


def pips(face: int) -> "list[tuple[int, int]]":
    """The positions of a face's dots, as (column, row), each from -1 to 1."""
    places = [(0, 0)] if face % 2 else []
    for column, row in ((-1, 1), (1, 1), (1, 0))[: face // 2]:
        places += [(column, row), (-column, -row)]
    return places

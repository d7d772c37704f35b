"""Give each column a name of its own."""

from mlbasics.owndata.tables.grid import Column, Grid, column_of


def named_columns(body: Grid, names: list[str], notes: list[str]) -> list[Column]:
    """The columns under distinct names, without those that have neither a name nor a value."""
    columns: dict[str, Column] = {}
    for place, given in enumerate(names):
        cells = body.cells[:, place]
        if not given and (cells == "").all():
            continue
        number = body.margin + place + 1
        name = given or f"column {number}"
        while name in columns:
            name += f" (column {number})"
        if name != given:
            notes.append(f"Column {number} has no name of its own, and is called {name!r}.")
        columns[name] = column_of(name, cells)
    return list(columns.values())


def numbered_columns(body: Grid) -> list[Column]:
    """The columns of a file with no header, called "column 1" and so on, which needs no note."""
    return named_columns(body, [""] * body.width, notes=[])

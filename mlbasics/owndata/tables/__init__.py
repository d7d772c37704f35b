"""Read a table as people really save it, or say what is in the way. See docs/reading-tables.md.

A file goes through these steps, each in its own modules:

1. `files` finds it and unpacks it.
2. `delimited`, `workbooks` or `records` cuts it into a `grid` of cells.
3. `blocks`, `headers`, `footnotes` and `totals` leave out all that is not the table's data.
4. `columns` gives each column its type, with the help of `numbers`, `amounts` and `dates`.
"""

from mlbasics.owndata.tables.frames import total_rows, type_columns
from mlbasics.owndata.tables.reading import RECORD, read_quietly, read_table

__all__ = ["RECORD", "read_quietly", "read_table", "total_rows", "type_columns"]

"""Reads a file of any supported format as an ordinary data frame."""

from pathlib import Path

import pandas as pd

from irtbook.data.formats.numeric import read_covariate
from irtbook.data.formats.opening import open_table
from irtbook.data.formats.table import ReadingLog
from irtbook.data.limits import MAX_CELLS
from irtbook.data.settings.parsed import Settings
from irtbook.errors import DataError


def read_plain_table(path: str | Path) -> pd.DataFrame:
    """Returns the file's table, with numeric columns as numbers and other columns as text."""
    settings, log = Settings({}), ReadingLog()
    table = open_table(Path(path), (), settings, log)
    rows = table.load(filter(None, table.header), MAX_CELLS // len(table.header))
    columns = {}
    for name in rows:
        try:
            columns[name] = read_covariate(table, rows[name], settings, log, merge_case=False)
        except DataError:  # A column that cannot safely be read as numbers stays text.
            columns[name] = rows[name].astype(object).replace("", None).to_numpy()
    frame = pd.DataFrame(columns)
    numbers = frame.select_dtypes("float")
    whole = ((numbers % 1 == 0) & (numbers.abs() < 2**53)).all()
    return frame.astype(dict.fromkeys(whole.index[whole], "int64"))

"""Examples from data files.

Reading has two steps, so that a dialog can change the choices without opening the file again:
`read_table` gives raw cells, and `to_dataset` decides what they mean.
"""

from pac_explorer.files.tables.dataset import Dataset, dataset_of, to_dataset
from pac_explorer.files.tables.matching import to_dataset_like
from pac_explorer.files.tables.reading import parse_table, read_table
from pac_explorer.files.tables.roles import Choices
from pac_explorer.files.tables.table import Table
from pac_explorer.files.tables.words import parse_label

__all__ = [
    "Choices",
    "Dataset",
    "Table",
    "dataset_of",
    "parse_label",
    "parse_table",
    "read_table",
    "to_dataset",
    "to_dataset_like",
]

"""Examples from data files, and back to CSV.

Reading has two steps, so that a dialog can change the choices without opening the file again:
`read_table` gives raw cells, and `to_dataset` decides what they mean.
"""

from pac_explorer.files.tables.dataset import Dataset, dataset_of, to_dataset
from pac_explorer.files.tables.export import examples_csv
from pac_explorer.files.tables.guard import spreadsheet_text
from pac_explorer.files.tables.matching import to_dataset_like
from pac_explorer.files.tables.preview import Survey, survey
from pac_explorer.files.tables.reading import parse_table, read_table
from pac_explorer.files.tables.roles import Choices
from pac_explorer.files.tables.table import Table
from pac_explorer.files.tables.words import parse_label

__all__ = [
    "Choices",
    "Dataset",
    "Survey",
    "Table",
    "dataset_of",
    "examples_csv",
    "parse_label",
    "parse_table",
    "read_table",
    "spreadsheet_text",
    "survey",
    "to_dataset",
    "to_dataset_like",
]

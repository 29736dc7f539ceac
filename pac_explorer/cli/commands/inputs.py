"""What several subcommands read in the same way: a file of examples, a test file and a learner."""

from argparse import Namespace
from dataclasses import replace
from pathlib import Path

from pac_explorer.api.learners import code_of, running
from pac_explorer.files.opening import Opened, open_examples
from pac_explorer.files.tables import Choices, Dataset, read_table, to_dataset_like
from pac_explorer.model.experiments.learner_spec import names_a_file
from pac_explorer.scene import setup_edits


def _columns(flag: str | None) -> tuple[str, ...] | None:
    return None if flag is None else tuple(column.strip() for column in flag.split(","))


def reading_choices(options: Namespace) -> Choices:
    return Choices(
        options.label,
        options.positive,
        options.negative,
        _columns(options.columns),
        categorical=_columns(options.categorical) or (),
        row_names=() if options.row_names == "none" else _columns(options.row_names),
    )


def read_examples(options: Namespace) -> Opened:
    return open_examples(options.file, reading_choices(options), options.class_id, options.encoding)


def open_for_learning(options: Namespace) -> Opened:
    """The file's scene, with the class and the learner that the flags name."""
    opened = read_examples(options)
    scene = setup_edits.for_learning(opened.scene, options.class_id, options.learner, options.k, options.time_limit)
    return replace(opened, scene=running(scene, code_of(options.learner)))


def read_test_file(options: Namespace, opened: Opened) -> tuple[Dataset | None, list[str]]:
    """The file of --test, if there is one, and the notices of both files."""
    notices = list(opened.dataset.notices)
    if options.test is None:
        return None, notices
    test = to_dataset_like(read_table(options.test, encoding=options.encoding), opened.dataset)
    return test, notices + [f"{options.test.name}: {notice}" for notice in test.notices]


def learner_path(options: Namespace) -> Path | None:
    return Path(options.learner) if options.learner and names_a_file(options.learner) else None

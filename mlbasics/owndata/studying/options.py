"""What the user asked of `study`, checked and put in one form."""

import math
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from numbers import Real

import pandas as pd

from mlbasics.owndata.arguments import check_columns

Names = Hashable | Iterable[Hashable]  # one column's name, or several


@dataclass(frozen=True)
class Options:
    target: Hashable
    task: str | None
    positive: object
    miss_cost: float | None
    leave_out: tuple[Hashable, ...]
    keep: tuple[Hashable, ...]
    group: Hashable | None
    time: tuple[Hashable, ...]  # one column, or several such as year and month, or none
    may_find_group: bool
    may_find_time: bool
    from_index: tuple[Hashable, ...] = ()  # the columns that were made from the table's index

    @property
    def not_features(self) -> tuple[Hashable, ...]:
        return (self.target, self.group, *self.leave_out, *self.from_index)

    @property
    def split_columns(self) -> tuple[Hashable, ...]:
        return self.time if self.group is None else (self.group, *self.time)


def read_options(
    target: Hashable,
    *,
    task: str | None,
    positive: object,
    miss_cost: float | None,
    leave_out: Names,
    keep: Names,
    group: Hashable,
    time: Names,
) -> Options:
    """The options of `study`. An empty text counts as None, since beginners type either."""
    if group is True or time is True:
        raise ValueError(
            "group= and time= take a column's name. Leave them out and `study` looks for itself, "
            "or pass False to say that a random split is fair."
        )
    group_name = None if group is False or _is_empty(group) else group
    time_names = () if time is False else as_names(time)
    return Options(
        target=target,
        task=None if _is_empty(task) else task,
        positive=None if _is_empty(positive) else positive,
        miss_cost=None if _is_empty(miss_cost) else miss_cost,
        leave_out=as_names(leave_out),
        keep=as_names(keep),
        group=group_name,
        time=time_names,
        may_find_group=group is not False and group_name is None,
        may_find_time=time is not False and not time_names,
    )


def as_names(names: Names) -> tuple[Hashable, ...]:
    if _is_empty(names):
        return ()
    if isinstance(names, pd.Series | pd.DataFrame):
        raise ValueError('Give the name of a column, such as "status", and not its values.')
    if isinstance(names, Iterable) and not isinstance(names, str):
        return tuple(names)
    return (names,)


def check_options(options: Options, table: pd.DataFrame) -> None:
    """Stop at the first option that does not fit the table, or the other options."""
    roles = [options.target, *options.split_columns]
    check_columns(table, *roles, *options.leave_out, *options.keep)
    wanted = {options.target, *options.keep}
    if len(set(roles)) < len(roles) or wanted & set(options.leave_out):
        raise ValueError("A column has two jobs among target, group, time, leave_out and keep.")
    if options.task not in (None, "number", "classes"):
        raise ValueError(f'task={options.task!r} must be "number", "classes" or None.')
    cost: object = options.miss_cost
    if cost is not None and not (isinstance(cost, Real) and 0 < float(cost) < math.inf):
        raise ValueError(f"miss_cost={cost!r} must be a number above 0, such as 5, or None.")


def _is_empty(option: object) -> bool:
    return option is None or (isinstance(option, str) and not option)

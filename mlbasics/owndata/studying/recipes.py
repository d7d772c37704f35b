"""Work out what each column holds, and how to clean it. Nothing here looks at two columns."""

from collections.abc import Hashable
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from mlbasics.owndata.auditing import Finding, column_findings
from mlbasics.owndata.studying.cleaning import FEW_LABELS, Recipe, in_plain_types
from mlbasics.owndata.studying.options import Options
from mlbasics.owndata.studying.units import typical_size
from mlbasics.owndata.tables import dates, grid, type_columns

Forms = dict[Hashable, tuple[str, ...]]  # how each column's numbers or dates were written

MOST_CATEGORIES_OF_PHRASES = 50  # a column with more different phrases is free text


@dataclass(frozen=True)
class Column:
    """A column of the user's table, understood."""

    typed: pd.Series  # as numbers, dates or text, but not yet cleaned
    recipe: Recipe
    is_id: bool
    flaw: str  # why it cannot be a feature, or ""
    changes: list[str]  # what the recipe does to it, for the log


def understand(
    table: pd.DataFrame, forms: Forms, options: Options, log: list[str]
) -> dict[Hashable, Column]:
    """Every column, even one that is left out: it may still define a subgroup, or the split."""
    typed = {name: in_plain_types(column) for name, column in table.items()}
    texts = [name for name in typed if _is_text(typed[name]) and name != options.group]
    unused = [name for name in texts if name in options.leave_out and name not in options.time]
    used = [name for name in texts if name not in unused]

    read, read_forms = _read_texts(table[used], log)
    for name in unused:
        with suppress(ValueError):  # a doubt about a column that is not used is no reason to stop
            alone, its_form = _read_texts(table[[name]], log=[])
            read, read_forms = read | alone, read_forms | its_form
    typed, forms = typed | read, forms | read_forms
    return {name: _understood(typed[name], forms.get(name, ()), options) for name in typed}


def _is_text(column: pd.Series) -> bool:
    return column.dtype == object or isinstance(column.dtype, pd.StringDtype)


def _read_texts(texts: pd.DataFrame, log: list[str]) -> tuple[dict[Hashable, pd.Series], Forms]:
    """Those of the text columns that hold numbers, dates, months or quarters, converted."""
    try:
        plain = pd.DataFrame({name: in_plain_types(texts[name]) for name in texts.columns})
        table, forms, notes = type_columns(plain)
    except ValueError as error:
        advice = "That option is for read_table. Or convert the column yourself, or leave it out."
        raise ValueError(f"{error} {advice}") from None
    log += notes
    converted: dict[Hashable, pd.Series] = {}
    for name in texts.columns:
        if name in forms:
            converted[name] = table[name]
        elif table[name].count() and (form := dates.periods(table[name].dropna().astype("str"))):
            converted[name], forms[name] = dates.read(table[name], form).rename(name), (form,)
    return converted, forms


def _understood(typed: pd.Series, form: tuple[str, ...], options: Options) -> Column:
    name = typed.name
    findings = column_findings(typed, is_target=name == options.target)
    found = {finding.kind: finding for finding in findings}
    is_id = "identifier" in found
    recipe = _label_recipe(typed) if name == options.group else _recipe(typed, form)
    if name in options.keep:
        return Column(typed, recipe, is_id, flaw="", changes=[])

    changes = []
    numbered_subjects = name == options.group and typed.dtype.kind in "iuf"  # there, 999 is real
    if "missing_code" in found and not numbered_subjects:
        recipe = replace(recipe, codes=found["missing_code"].values)
        changes.append(f"{found['missing_code'].saw} Those were taken as missing.")
    if "spelling" in found and name != options.group:
        mended = {grid.clean(odd): grid.clean(usual) for odd, usual in found["spelling"].values}
        recipe = replace(recipe, spellings=recipe.spellings | mended)
        changes.append(f"{found['spelling'].saw} The commoner spelling was used.")
    return Column(typed, recipe, is_id, _flaw(typed, found), changes)


def _recipe(typed: pd.Series, form: tuple[str, ...]) -> Recipe:
    if typed.dtype.kind in "iuf":
        return Recipe(typed.name, "number", form, typical=typical_size(typed))
    if typed.dtype.kind == "M":
        return Recipe(typed.name, "date", form, zone=typed.dt.tz)
    return _label_recipe(typed)


def _label_recipe(typed: pd.Series) -> Recipe:
    labels = sorted({str(grid.clean(value)) for value in typed.dropna().unique()})
    if len(labels) > MOST_CATEGORIES_OF_PHRASES:
        words = np.mean([label.count(" ") + 1 for label in labels])
        if words > 3:
            return Recipe(typed.name, "text")
    return Recipe(typed.name, "category", spellings={label: label for label in labels})


def _flaw(typed: pd.Series, found: dict[str, Finding]) -> str:
    if "identifier" in found:
        return "an id"
    if "numbers_as_text" in found and typed.nunique() > FEW_LABELS:  # fewer will do as categories
        return "its numbers have mixed units or too many remarks"
    if "constant" in found:
        return "it never varies"
    return ""

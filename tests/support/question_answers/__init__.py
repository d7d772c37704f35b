"""Each question's answer, worked out from nothing but the text that a learner sees.

A module for each lesson holds a function for each seeded or numeric question, with its name. It
returns the number or, for multiple choice, words that only the right option has. The text ends
with the alt text of the question's picture, if it has one.
"""

import ast
import contextlib
import importlib
import io
import re

import numpy as np


def answer_to(question, text):
    module = importlib.import_module(f"question_answers.lesson_{question.lesson}")
    return getattr(module, question.make.__name__)(text)


def numbers(text):
    """Every number in the text, in order. 12% is read as 12."""
    found = re.findall(r"(?<![\w.])[-−]?\d+(?:,\d{3})*(?:\.\d+)?", text)
    values = [float(number.replace(",", "").replace("−", "-")) for number in found]
    return [int(value) if value.is_integer() else value for value in values]


def source_in(text):
    """The question's code, without its line numbers."""
    block = re.search(r"```python\n(.*?)```", text, re.DOTALL)[1]
    return re.sub(r"^ *\d+ \| ?", "", block, flags=re.MULTILINE)


def printed(text):
    """What the question's code prints, when it is really run."""
    with contextlib.redirect_stdout(io.StringIO()) as output:
        exec(source_in(text), {})
    return output.getvalue().strip()


def first_line_to_change(text, names, other_names, state):
    """Run the code on two sets of names, and say after which line `state(names)` first differs."""
    for statement in ast.parse(source_in(text)).body:
        for each in names, other_names:
            exec(ast.unparse(statement), each)
        if state(names) != state(other_names):
            return f"Line {statement.lineno}"
    raise AssertionError("No line makes a difference.")


def plotted(text):
    """Each series in a chart's alt text, in order, as an array of x and an array of y."""
    series = re.findall(r": ((?:\([-−\d., ]+\)(?:, )?)+)\.", text.partition("A chart.")[2])
    return [np.reshape(numbers(points), (-1, 2)).T for points in series]


def labelled_rows(text):
    """The actual and the predicted label of each row that a matrix's alt text counts."""
    assert "rows are “Actual” and its columns are “Predicted”" in text
    actual, predicted = [], []
    for label, cells in re.findall(r"Row (\w+): (.*?)\.", text):
        for count, column in re.findall(r"(\d+) under (\w+)", cells):
            actual += [label] * int(count)
            predicted += [column] * int(count)
    return np.array(actual), np.array(predicted)

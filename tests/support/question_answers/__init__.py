"""Each question's answer, worked out from nothing but the text that a learner sees.

A module for each lesson holds a function for each seeded or numeric question, with its name. It
returns the number or, for multiple choice, words that only the right option has.
"""

import importlib
import re


def answer_to(question, text):
    module = importlib.import_module(f"question_answers.lesson_{question.lesson}")
    return getattr(module, question.make.__name__)(text)


def numbers(text):
    """Every number in the text, in order. 12% is read as 12."""
    found = re.findall(r"(?<![\w.])[-−]?\d+(?:,\d{3})*(?:\.\d+)?", text)
    values = [float(number.replace(",", "").replace("−", "-")) for number in found]
    return [int(value) if value.is_integer() else value for value in values]

"""Masses, densities, Bayes' rule and intervals."""

from statistics import NormalDist
from typing import Any

import numpy as np

from helpers import datasets

from . import Choice, Exercise, Function, Mistake, Task, Value, taking


def area(low: float, high: float, mean: float, deviation: float) -> float:
    return NormalDist(mean, deviation).cdf(high) - NormalDist(mean, deviation).cdf(low)


def lives() -> Any:
    return datasets.load_gapminder().query("year == 2007")["life_expectancy"].to_numpy()


def bootstrap(summary: Any, level: float = 0.95) -> Any:
    resamples = np.random.default_rng(0).choice(lives(), (2000, len(lives())))
    return np.quantile(summary(resamples, axis=1), [(1 - level) / 2, (1 + level) / 2])


def near(ends: Any, others: Any) -> bool:
    return bool(np.allclose(ends, others, atol=0.7))  # well beyond what a seed can move them


def holds_the_medians(ends: Any) -> tuple[bool, str]:
    report = f"Your interval runs from {ends[0]:.1f} to {ends[1]:.1f} years."
    if near(ends, bootstrap(np.median)):
        return True, report
    return False, f"{report} Keep the middle 95% of the medians of resamples of all 142 countries."


EXERCISES: dict[str, Exercise] = {
    "mass_by_hand": Value(
        right=3 * 0.8**2 * 0.2,
        reread="The mass function: a probability for each value",
        mistakes=[
            Mistake(
                0.8**2 * 0.2,
                "That is the chance of one particular order, such as right, right, wrong. The "
                "mistake could come at any of the patients.",
            ),
            Mistake(0.8**2, 'You left out the third patient. "Exactly two" needs one mistake.'),
            Mistake(0.896, "That is the chance of two or more. Leave out all three being right."),
        ],
    ),
    "chance_ill": Function(
        right=lambda prevalence, sensitivity, specificity: (
            1 / (1 + (1 - prevalence) * (1 - specificity) / (prevalence * sensitivity))
        ),
        reread="Bayes' rule: from the result back to the cause",
        example=(0.1, 0.9, 0.8),
        draw=lambda rng: tuple(rng.uniform([0.01, 0.6, 0.6], [0.4, 0.99, 0.99]).round(2).tolist()),
        mistakes=[
            Mistake(
                lambda p, found, cleared: p * found / (p * found + (1 - p) * cleared),
                "On the healthy path you multiplied by the specificity, which is the chance of a "
                "negative result. A positive one has the chance 1 - specificity.",
            ),
            Mistake(
                lambda p, found, cleared: found / (found + 1 - cleared),
                "You left out the prior, as if half of all people were ill. Multiply each path by "
                "its share of the town.",
            ),
            Mistake(
                lambda p, found, cleared: p * found,
                "That is the share of the town on the ill path. Divide by both paths together.",
            ),
            Mistake(
                lambda p, found, cleared: p * found / (p * found + 1 - cleared),
                "The healthy path has no prior. Only 1 - prevalence of the town can take it.",
            ),
        ],
    ),
    "chance_between": Function(
        right=lambda low, high, mean, variance: area(low, high, mean, variance**0.5),
        starter=area,
        reread="The density function: probability as area",
        example=(80, 120, 100, 100),
        draw=lambda rng: tuple(rng.integers([0, 9, 4, 2], [8, 16, 12, 20]).tolist()),
        mistakes=[
            Mistake(
                lambda low, high, mean, variance: area(low, high, mean, variance**2),
                "You squared the variance. It is a square already: the deviation is its root.",
            ),
            Mistake(
                lambda low, high, mean, variance: np.diff(
                    [NormalDist(mean, variance**0.5).pdf(x) for x in (low, high)]
                )[0],
                "You subtracted two heights. A probability is an area, and `cdf` was right.",
            ),
        ],
    ),
    "tall_density": Choice(
        right="b",
        reread="The density function: probability as area",
        reasons={
            "a": "A probability cannot exceed 1, but a density can. It is probability per unit.",
            "b": "The area is height times width, and 8 per metre times 0.01 m is 0.08.",
            "c": "No exact height has any chance at all. Only a range does, and it gets an area.",
            "d": "The density knows nothing of how many people were measured.",
        },
    ),
    "read_interval": Choice(
        right="d",
        reread="How far can a score be trusted?",
        reasons={
            "a": "The score is higher, but the interval includes the baseline. A model with no "
            "advantage could easily have had this day.",
            "b": "Not shown to be better is different from shown to be no better. The interval "
            "also includes some excellent models.",
            "c": "The width shrinks with the square root of the rows, so halving it takes four "
            "times as many.",
            "d": "The interval holds both the baseline and far better values. Four times the rows "
            "would about halve it.",
        },
    ),
    "bootstrap_median": Task(
        right=lambda: bootstrap(np.median),
        reread="The bootstrap: an interval for any measure",
        take=lambda answer: taking.numbers(answer, 2, "two numbers, the low end and the high end"),
        goal=holds_the_medians,
        mistakes=[
            Mistake(
                lambda: [np.median(lives())] * 2,
                "Your interval has no width, so every resample was the same. Put each row back "
                "after drawing it, and make the random generator once, outside the loop.",
                sign=lambda ends: ends[0] == ends[1],
            ),
            Mistake(
                lambda: np.quantile(lives(), [0.025, 0.975]),
                "That range holds 95% of the countries. The interval should hold 95% of the "
                "resamples' medians, which vary far less.",
                sign=lambda ends: ends[1] - ends[0] > 30,
            ),
            Mistake(
                lambda: bootstrap(np.mean),
                "That is an interval for the mean, which a few low values drag down. Take the "
                "median of each resample.",
                sign=lambda ends: near(ends, bootstrap(np.mean)),
            ),
        ],
    ),
}

"""Masses, densities, Bayes' rule and intervals."""

from statistics import NormalDist
from typing import Any

import numpy as np

from helpers import datasets
from mlbasics.checks import Choice, Exercise, Function, Mistake, Task, Value, answers
from mlbasics.checks.plain_values import plain


def area(low: float, high: float, mean: float, deviation: float) -> float:
    return NormalDist(mean, deviation).cdf(high) - NormalDist(mean, deviation).cdf(low)


def lives() -> Any:
    return datasets.load_gapminder().query("year == 2007")["life_expectancy"].to_numpy()


def bootstrap(summary: Any, level: float = 0.95) -> tuple[Any, Any]:
    values = summary(np.random.default_rng(0).choice(lives(), (1000, len(lives()))), axis=1)
    return values, np.quantile(values, [(1 - level) / 2, (1 + level) / 2])


def medians_and_ends(answer: Any) -> tuple[Any, Any]:
    if not isinstance(answer, tuple) or len(answer) != 2:
        raise ValueError("The answer should be a pair: (medians, interval).")
    listed = plain(answer[0])
    count = max(len(listed) if isinstance(listed, list) else 0, 1000)
    medians = answers.as_numbers(listed, count, "a list of 1,000 or more medians, and the interval")
    return medians, answers.as_numbers(answer[1], 2, "the medians, and the interval's two ends")


def is_the_middle(values: Any, ends: Any) -> bool:
    """Allowing for rounding, and for a different way of picking the two ends."""
    least, most = np.quantile(values, [[0.02, 0.97], [0.03, 0.98]])
    return bool(np.all((ends >= least - 0.051) & (ends <= most + 0.051)))


def holds_the_medians(answer: Any) -> tuple[bool, str]:
    medians, (low, high) = answer
    ours = bootstrap(np.median)[0]
    if abs(medians.mean() - ours.mean()) > 0.3 or abs(medians.std() / ours.std() - 1) > 0.25:
        return False, "Your medians are not what resamples give. Draw all 142 countries each time."
    return True, f"Your interval runs from {low:.1f} to {high:.1f} years."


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
            Mistake(
                lambda p, found, cleared: 1 + (1 - p) * (1 - cleared),
                "The brackets round the bottom of the fraction are missing, so the result is "
                "above 1.",
            ),
            Mistake(
                lambda p, found, cleared: p * found / (p * found + (1 - p) * (1 - found)),
                "You use the sensitivity on the healthy path too. What the test does to the "
                "healthy is its specificity.",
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
            "d": "The density knows nothing of how many seedlings were measured.",
        },
    ),
    "read_interval": Choice(
        right="d",
        reread="Confidence intervals: how far to trust a score",
        reasons={
            "a": "The score is higher, but the interval includes the baseline. A model with no "
            "advantage could easily get this score by luck.",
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
        reread="The bootstrap: an interval for any metric",
        take=medians_and_ends,
        goal=holds_the_medians,
        mistakes=[
            Mistake(
                lambda: ([np.median(lives())] * 1000, [np.median(lives())] * 2),
                "Every resample had the same median. Put each row back after drawing it, and make "
                "the random generator once, outside the loop.",
                sign=lambda answer: np.ptp(answer[0]) == 0,
            ),
            Mistake(
                lambda: (bootstrap(np.median)[0], np.quantile(lives(), [0.025, 0.975])),
                "That range holds 95% of the countries. The interval should hold 95% of the "
                "resamples' medians, which vary far less.",
                sign=lambda answer: is_the_middle(lives(), answer[1]),
            ),
            Mistake(
                lambda: bootstrap(np.mean),
                "Those are the resamples' means, which a few low values drag down. Take the "
                "median of each.",
                sign=lambda answer: abs(answer[0].mean() - lives().mean()) < 0.3,
            ),
            Mistake(
                lambda: bootstrap(np.median, level=0.9),
                "Your interval is not the middle 95% of your medians. The other 5% is shared "
                "between the two ends, so cut off 2.5% at each.",
                sign=lambda answer: not is_the_middle(*answer),
            ),
        ],
    ),
}

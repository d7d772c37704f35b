"""Cutting a table fairly, and stopping early."""

from typing import Any

import numpy as np

from helpers import datasets
from mlbasics.checks import Choice, Exercise, Function, Mistake, Task, Value, answers


def cut(order: Any, share: float) -> tuple[Any, Any]:
    size = round(len(order) * share)
    return order[size:], order[:size]


def shuffled(n: int) -> Any:
    return np.random.default_rng(n).permutation(n)


def split_facts(parts: Any, n: int, share: float) -> list[Any]:
    train, test = parts
    each_once = sorted([*train, *test]) == list(range(n))
    in_step = each_once and len(set(np.diff(sorted(test)))) == 1
    return [len(train), len(test), each_once, in_step and n >= 40]  # a few may line up by chance


def stop(scores: Any, patience: int) -> int:
    """The number of epochs that early stopping runs."""
    waits = np.arange(len(scores)) - [scores[: n + 1].argmax() for n in range(len(scores))]
    return int(np.argmax(waits == patience) + 1) if patience in waits else len(scores)


def never_resets(scores: Any, patience: int) -> int:
    failures = np.cumsum(scores < np.maximum.accumulate(scores))
    return int(scores[failures < patience].argmax() + 1)


def min_max(values: Any, learnt_from: Any) -> Any:
    return (values - learnt_from.min()) / np.ptp(learnt_from)


def cars() -> Any:
    return datasets.load_mpg()


def by_name(share: float) -> Any:
    names = cars().drop_duplicates("name").groupby("origin").sample(frac=share, random_state=0)
    return cars()["name"].isin(names["name"])


def same_mix(in_test: Any) -> tuple[bool, str]:
    american = cars()["origin"] == "USA"
    test, train = american[in_test].mean(), american[~in_test].mean()
    report = f"American cars are {train:.1%} of your training rows and {test:.1%} of the test rows."
    advice = "They may differ by at most 8 points. Stratify the names by `origin`."
    return (True, report) if abs(test - train) <= 0.08 else (False, f"{report} {advice}")


EXERCISES: dict[str, Exercise] = {
    "split_by_hand": Value(
        right=[84, 24, 12],
        reread="Shuffle and stratify",
        parts=["training", "test", "validation"],
        mistakes=[
            Mistake(
                [1050, 300, 150],
                "Those are all the rows in each part. How many of them are faulty?",
            ),
            Mistake(
                [40, 40, 40],
                "Stratifying gives every part the same share of faulty rows, not the same number.",
            ),
            Mistake([84, 12, 24], "Test and validation have changed places. The test gets 20%."),
        ],
    ),
    "split_rows": Function(
        right=lambda n, test_share: cut(shuffled(n), test_share),
        view=split_facts,
        wanted="the row numbers from 0 to n - 1, each once, shuffled and cut into (training, test)",
        reread="Shuffle and stratify",
        faults=[
            "The training set is the wrong size.",
            "The test set is the wrong size.",
            "Some row is missing, or appears twice.",
        ],
        awkward=[(43, 0.25), (41, 0.25)],
        parts=["training", "test"],
        example=(8, 0.25),
        draw=lambda rng: (40 * int(rng.integers(1, 5)), float(rng.choice([0.25, 0.375, 0.75]))),
        mistakes=[
            Mistake(
                lambda n, share: cut(np.arange(n), share),
                "You cut without shuffling, so a sorted table would give two unlike parts.",
            ),
            Mistake(
                lambda n, share: cut(shuffled(n), share)[::-1],
                "The sizes are the wrong way round. The training rows come first, and "
                "`test_share` is the share of the second part.",
            ),
            Mistake(
                lambda n, share: cut(shuffled(n) // 2, share),
                "The sizes are right, but not every row from 0 to n - 1 is used exactly once. "
                "Separate draws let a test row reach training: shuffle once, and cut that.",
            ),
        ],
    ),
    "best_epoch": Function(
        right=lambda scores, patience: scores[: stop(scores, patience)].argmax() + 1,
        reread="Epochs and early stopping",
        example=([0.70, 0.80, 0.78, 0.82, 0.81, 0.79, 0.90], 2),
        draw=lambda rng: ((60 + rng.permutation(30)[:8]) / 100, int(rng.integers(1, 5))),
        awkward=[([0.7, 0.6, 0.8, 0.75, 0.9], 2), ([0.8, 0.6, 0.7, 0.9], 2)],
        mistakes=[
            Mistake(
                lambda scores, patience: scores.argmax() + 1,
                "That is the best epoch of all. A run that had stopped would never have seen the "
                "later ones.",
            ),
            Mistake(
                lambda scores, patience: scores[: stop(scores, patience)].argmax(),
                "That is the position in the list, which counts from 0. Epochs count from 1.",
            ),
            Mistake(
                stop,
                "That is the epoch at which training stops. The model to keep is the best so far.",
            ),
            Mistake(
                lambda scores, patience: scores[: stop(scores, patience + 1)].argmax() + 1,
                "You wait one epoch too long. Stop as soon as `patience` epochs have failed.",
            ),
            Mistake(
                lambda scores, patience: scores[: stop(scores, 1)].argmax() + 1,
                "You stop at the first dip. One bad epoch proves nothing: wait for `patience`.",
            ),
            Mistake(
                never_resets,
                "You count every failure since the start. They have to come in a row, so set the "
                "count back to 0 at each new best.",
            ),
            Mistake(
                lambda scores, patience: scores[: stop(scores, patience)].max(),
                "That is the best score. Return the number of its epoch.",
            ),
            Mistake(
                lambda scores, patience: (
                    scores[: stop(scores, patience)].argmax() + 1
                    if stop(np.append(scores, 9), patience) <= len(scores)
                    else None
                ),
                "If the run never stops, you return nothing. Put a `return` after the loop too.",
            ),
        ],
    ),
    "split_and_scale": Function(
        right=lambda values, n_train: np.split(min_max(values, values[:n_train]), [n_train]),
        starter=lambda values, n_train: np.split(min_max(values, values), [n_train]),
        reread="Train-test contamination: preparing before splitting",
        parts=["training", "test"],
        example=([10, 20, 30, 50, 110], 3),
        draw=lambda rng: (rng.permutation(50)[:7], int(rng.integers(3, 6))),
        mistakes=[
            Mistake(
                lambda values, n: [min_max(part, part) for part in np.split(values, [n])],
                "The leak is gone, but the test rows now have a scale of their own, which the "
                "model would misread. Use the training rows' smallest and largest for both.",
            ),
            Mistake(
                lambda values, n: (min_max(values[:n], values[:n]), values[n:]),
                "The test rows are not scaled at all. They must be prepared as the others were.",
            ),
            Mistake(
                lambda values, n: np.split(min_max(values, values[:n]).clip(0, 1), [n]),
                "You cut the test values off at 0 and 1. A value outside them is informative.",
            ),
            Mistake(
                lambda values, n: np.split(min_max(values, values), [n]),
                "The smallest and largest still come from all the values, so the test rows still "
                "shape the training rows. Take both from the first `n_train` values alone.",
            ),
        ],
    ),
    "which_split": Choice(
        right="b",
        reread="Group leakage: the same person or place on both sides",
        reasons={
            "a": "Each speaker would be on both sides, so the model could score well by knowing "
            "their voices. Stratifying does not prevent that.",
            "b": "The real job is new speakers, so the test has to be made of new speakers.",
            "c": "The test recordings would be later, but from the same people. The job is not to "
            "forecast these speakers.",
            "d": "A bigger test set gives a steadier score, but the group leakage would remain.",
        },
    ),
    "split_by_name": Task(
        right=lambda: by_name(0.3),
        reread="Group leakage: the same person or place on both sides",
        take=lambda answer: answers.as_mask(answer, len(cars())),
        goal=same_mix,
        mistakes=[
            Mistake(
                lambda: by_name(0.7),
                "It should hold 25% to 35%, so aim for the middle of that range. `True` marks a "
                "test row.",
                sign=lambda in_test: in_test.any() and not 0.25 <= in_test.mean() <= 0.35,
                found=lambda in_test: f"Your test set holds {in_test.mean():.1%} of the rows.",
            ),
            Mistake(
                lambda: cars().index % 10 < 3,
                "Some names are on both sides of your cut. Split the list of names, and let every "
                "row follow its own.",
                sign=lambda in_test: set(cars()["name"][in_test]) & set(cars()["name"][~in_test]),
            ),
            Mistake(
                lambda: cars()["name"].isin(cars()),
                "Your mask marks no row at all. `isin` needs the test names themselves, such"
                ' as `held_back["name"]`, and not their table or its index.',
                sign=lambda in_test: not in_test.any(),
            ),
        ],
    ),
}

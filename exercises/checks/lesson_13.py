"""Telling overfitting from underfitting, and tuning."""

from typing import Any

import numpy as np
from numpy.polynomial import Polynomial

from helpers import datasets
from mlbasics.checks import Choice, Exercise, Function, Mistake, Task, Value, answers, models
from mlbasics.checks.leaks import has_seen_the_held_back

FEATURES = ["seniority", "months", "age", "expenses", "amount", "price"]
CURVED = ([0, 1, 2, 3, 4, 5], [1, 0, 2, 3, 9, 14], [0.5, 1.5, 3.5, 5.5], [0, 1, 6, 19])


def error(x_fit: Any, y_fit: Any, x: Any, y: Any, degree: int, power: int = 2) -> float:
    return float(np.mean(np.abs(y - Polynomial.fit(x_fit, y_fit, degree)(x)) ** power))


def both_errors(x: Any, y: Any, x_new: Any, y_new: Any, degree: int, power: int = 2) -> Any:
    return np.array([error(x, y, x, y, degree, power), error(x, y, x_new, y_new, degree, power)])


def draw_curve(rng: np.random.Generator) -> tuple[Any, Any, Any, Any]:
    x, x_new, bend = np.arange(-4.0, 4), np.arange(-3.5, 3), rng.integers(0, 2)
    y, y_new = ((bend * v**2 + v + rng.normal(0, 2, len(v))).round(1) for v in (x, x_new))
    return x, y, x_new, y_new


def valid_errors(x: Any, y: Any, x_new: Any, y_new: Any, degrees: Any) -> Any:
    return np.array([error(x, y, x_new, y_new, degree) for degree in degrees])


def credit() -> Any:
    """X_train, X_test, y_train, y_test."""
    from sklearn.model_selection import train_test_split

    table = datasets.load_credit()
    X, y = table[FEATURES].assign(records=table["records"] == "yes"), table["status"] == "bad"
    return train_test_split(X, y, test_size=0.3, stratify=y, random_state=0)


def search(
    depths: list[int], scoring: str = "roc_auc", parts: slice = slice(0, 1), **more: Any
) -> Any:
    import pandas as pd
    from sklearn.model_selection import GridSearchCV
    from sklearn.tree import DecisionTreeClassifier

    tree = DecisionTreeClassifier(random_state=0)
    found = GridSearchCV(tree, {"max_depth": depths}, scoring=scoring)
    return found.fit(pd.concat(credit()[:2][parts]).assign(**more), pd.concat(credit()[2:][parts]))


def winner(found: Any) -> Any:
    return models.steps(found)[-1]


def ranks_by_auc(found: Any) -> bool:
    """Try its scorer on a small model of ours, whose AUC we know."""
    from sklearn.metrics import roc_auc_score
    from sklearn.naive_bayes import GaussianNB

    if len(getattr(found, "classes_", [])) != 2:
        return False
    X, positive = np.arange(13.0)[:, None], np.array([0, 0, 1, 0, 0, 0, 0, 1, 0, 1, 1, 0, 1])
    y = found.classes_[positive]
    model = GaussianNB().fit(X, y)
    scorer = found.scorer_[found.refit] if isinstance(found.scorer_, dict) else found.scorer_
    score = scorer(model, X, y)
    score = score[found.refit] if isinstance(score, dict) else score
    return bool(np.isclose(score, roc_auc_score(positive, model.predict_proba(X)[:, 1])))


def tree_search(answer: Any) -> Any:
    if not (hasattr(answers.as_model(answer), "cv_results_") and hasattr(winner(answer), "tree_")):
        raise ValueError("The answer should be the fitted GridSearchCV, searching over a tree.")
    return answer


def tuned(found: Any) -> tuple[bool, str]:
    if len(found.cv_results_["params"]) < 4:
        return False, "Try at least four candidates, from too simple to too complex."
    report = f"The winner's cross-validated AUC is {found.best_score_:.3f}. The goal is 0.72."
    return found.best_score_ >= 0.72, report


def overfits(found: Any) -> bool:
    return bool(found.best_score_ < 0.72 and winner(found).get_n_leaves() > 40)


EXERCISES: dict[str, Exercise] = {
    "ridge_by_hand": Value(
        right=[106.0, 38.0],
        reread="Regularisation: a penalty for large weights",
        parts=["cost_wild", "cost_calm"],
        mistakes=[
            Mistake(
                [26, 34],
                "You penalised the sizes of the weights. Ridge penalises their squares, which "
                "punishes a large weight far more.",
            ),
            Mistake([56, 33], "You left out alpha. It multiplies the sum of the squared weights."),
            Mistake(
                [6, 46],
                "You added the weights and then squared, so they cancelled. Square each one first.",
            ),
            Mistake(
                [306, 238],
                "You penalised the intercept too. It cannot cause a swing, and has no penalty.",
            ),
            Mistake(
                [6, 38],
                "Python reads `-5**2` as minus 25. Put the negative weight in brackets before you"
                " square it.",
            ),
        ],
    ),
    "both_errors": Function(
        right=lambda x_train, y_train, x_valid, y_valid, degree: both_errors(
            x_train, y_train, x_valid, y_valid, degree
        ),
        reread="Too simple and too complex",
        parts=["training_mse", "validation_mse"],
        example=(*CURVED, 1),
        draw=lambda rng: (*draw_curve(rng), int(rng.integers(1, 5))),
        mistakes=[
            Mistake(
                lambda x, y, u, v, d: (error(x, y, x, y, d), error(u, v, u, v, d)),
                "You fit a second curve to the validation rows, so that is another training "
                "error. Fit once, and score the same curve on both.",
            ),
            Mistake(
                lambda *case: both_errors(*case)[::-1],
                "The two errors have changed places. The training MSE comes first.",
            ),
            Mistake(
                lambda x, y, u, v, d: both_errors(x, y, u, v, d, power=1),
                "You average the sizes of the errors. The MSE averages their squares.",
            ),
            Mistake(
                lambda x, y, u, v, d: both_errors(x, y, u, v, d) * [len(x), len(u)],
                "You add up the squared errors, so more rows look worse. Take their mean.",
            ),
            Mistake(
                lambda x, y, u, v, d: (0, np.mean(v - Polynomial.fit(x, y, d)(u)) ** 2),
                "You take the mean and then square, so the errors cancel. Check your brackets.",
            ),
        ],
    ),
    "best_degree": Function(
        right=lambda x_train, y_train, x_valid, y_valid, degrees: degrees[
            valid_errors(x_train, y_train, x_valid, y_valid, degrees).argmin()
        ],
        starter=lambda x, y, u, v, degrees: degrees[valid_errors(x, y, x, y, degrees).argmin()],
        reread="Model complexity: the degree of a polynomial",
        example=(*CURVED, [1, 2, 3]),
        draw=lambda rng: (*draw_curve(rng), [1, 2, 4, int(rng.integers(5, 7))]),
        # These validation rows are all 0, so a fit to them is exact at every degree.
        awkward=[(*CURVED[:2], [1, 2, 3, 4], [0, 0, 0, 0], [1, 2])],
        mistakes=[
            Mistake(
                lambda x, y, u, v, degrees: degrees[valid_errors(x, y, u, v, degrees).argmax()],
                "You now pick the largest validation error. With an error, lower is better.",
            ),
            Mistake(
                lambda *case: valid_errors(*case).argmin(),
                "That is the position of the best degree in the list. Return the degree itself.",
            ),
            Mistake(
                lambda x, y, u, v, degrees: degrees[valid_errors(x, y, x, y, degrees).argmax()],
                "You always pick the smallest degree. The trouble is not which way you compare, "
                "but which rows you score on.",
            ),
            Mistake(
                lambda *case: valid_errors(*case).min(),
                "That is the lowest error. Return the degree that achieves it.",
            ),
            Mistake(
                lambda x, y, u, v, degrees: degrees[valid_errors(u, v, u, v, degrees).argmin()],
                "You now fit on the validation rows as well as scoring on them, which is the same"
                " mistake on other rows. Fit on one set, and score on the other.",
            ),
        ],
    ),
    "simplest_good": Function(
        right=lambda errors, margin: np.argmax(errors <= errors.min() + margin) + 1,
        reread="Model complexity: the degree of a polynomial",
        example=([24.2, 19.2, 19.3, 19.4, 19.0], 0.5),
        draw=lambda rng: (rng.permutation(12)[:6] + 10.0, float(rng.integers(0, 5)) + 0.5),
        mistakes=[
            Mistake(
                lambda errors, margin: errors.argmin() + 1,
                "That is the lowest error, however slight its lead. A simpler model that is within "
                "`margin` of it should win.",
            ),
            Mistake(
                lambda errors, margin: np.argmax(errors <= errors.min() + margin),
                "That is the position in the list, which counts from 0. Degrees start at 1.",
            ),
            Mistake(
                lambda errors, margin: np.flatnonzero(errors <= errors.min() + margin)[-1] + 1,
                "That is the most complex of the nearly equal models. Stop at the first.",
            ),
        ],
    ),
    "more_rows": Choice(
        right="b",
        reread="Learning curves: would more rows help?",
        reasons={
            "a": "More rows close a gap between the two scores, and here there is no gap to close.",
            "b": "Both scores are poor and close together, so the model underfits. It needs more "
            "flexibility, or better features.",
            "c": "Regularisation reduces variance. This model is too restricted already.",
            "d": "Scores that agree show only that the model does not overfit. People do far "
            "better, so there is signal still to be found.",
        },
    ),
    "tune_tree": Task(
        right=lambda: search([2, 4, 8, 16]),
        reread="Tune by cross-validation, then test once",
        take=tree_search,
        goal=tuned,
        mistakes=[
            Mistake(
                lambda: search([2, 4, 8, 16], bad=credit()[2]),
                "No honest tree scores so well on this table. That is the sign of target leakage: "
                "the target, or a column made from it, is among your features. Use `X_train`.",
                sign=lambda found: found.best_score_ > 0.9 and ranks_by_auc(found),
                found=lambda found: f"Your cross-validated AUC is {found.best_score_:.3f}.",
            ),
            Mistake(
                lambda: search([2, 4, 8, 16], parts=slice(0, 2)),
                "Your search has seen the test rows, so they cannot test its winner. Search on the "
                "training rows alone.",
                sign=lambda found: has_seen_the_held_back(found, credit()),
            ),
            Mistake(
                lambda: search([2, 4, 8, 16], scoring="accuracy"),
                "Your search does not rank by AUC. Left to itself it uses accuracy, which mostly "
                'counts the good applications. Pass `scoring="roc_auc"`.',
                sign=lambda found: not ranks_by_auc(found),
            ),
            Mistake(
                lambda: search([10, 20, 30, 40]),
                "Even the best tree in your grid overfits. When the winner is at the edge of a "
                "grid, look beyond that edge: try simpler trees.",
                sign=overfits,
            ),
        ],
    ),
}

"""Count a test's four outcomes, and work out the measures built from them."""

import math
from dataclasses import dataclass, fields
from numbers import Integral, Real

import numpy as np
from numpy.typing import ArrayLike

from helpers import labels, scorecard

RESAMPLES = 4000  # in a bootstrap

# Each of these measures is a share: (the cells on top of the fraction, the cells underneath).
SHARES = {
    "accuracy": (("tp", "tn"), ("tp", "tn", "fp", "fn")),
    "sensitivity": (("tp",), ("tp", "fn")),
    "recall": (("tp",), ("tp", "fn")),
    "tpr": (("tp",), ("tp", "fn")),
    "tnr": (("tn",), ("tn", "fp")),
    "specificity": (("tn",), ("tn", "fp")),
    "precision": (("tp",), ("tp", "fp")),
    "npv": (("tn",), ("tn", "fn")),
    "fpr": (("fp",), ("fp", "tn")),
    "fnr": (("fn",), ("fn", "tp")),
}


@dataclass(frozen=True, kw_only=True)
class Confusion:
    """The four counts of a confusion matrix. A measure that comes to 0/0 is NaN.

    >>> c = Confusion(tp=9, fp=3, fn=3, tn=5)
    >>> c.sensitivity, c.specificity, c.mcc
    (0.75, 0.625, 0.375)
    """

    tp: int
    fp: int
    fn: int
    tn: int

    def __post_init__(self) -> None:
        for field in fields(self):
            count = getattr(self, field.name)
            whole = isinstance(count, Integral) or (isinstance(count, float) and count.is_integer())
            if not whole or count < 0:
                raise ValueError(
                    f"{field.name}={count!r} is not a count: it must be a whole number, 0 or more."
                )
            # Python's integers cannot overflow in `mcc`, as NumPy's would.
            object.__setattr__(self, field.name, int(count))

    @property
    def accuracy(self) -> float:
        """Of all the rows, the share called correctly."""
        return _divide(*self._share("accuracy"))

    @property
    def sensitivity(self) -> float:
        """Of the actual positives, the share found. Also called recall."""
        return _divide(*self._share("sensitivity"))

    recall = tpr = sensitivity

    @property
    def specificity(self) -> float:
        """Of the actual negatives, the share cleared."""
        return _divide(*self._share("specificity"))

    tnr = specificity

    @property
    def precision(self) -> float:
        """Of the rows called positive, the share that are."""
        return _divide(*self._share("precision"))

    @property
    def npv(self) -> float:
        """Negative predictive value: of the rows called negative, the share that are."""
        return _divide(*self._share("npv"))

    @property
    def fpr(self) -> float:
        """False positive rate: of the actual negatives, the share called positive."""
        return _divide(*self._share("fpr"))

    @property
    def fnr(self) -> float:
        """False negative rate: of the actual positives, the share missed."""
        return _divide(*self._share("fnr"))

    @property
    def f1(self) -> float:
        """The harmonic mean of precision and sensitivity."""
        return _divide(2 * self.tp, 2 * self.tp + self.fp + self.fn)

    @property
    def mcc(self) -> float:
        """Matthews correlation: 1 is perfect, 0 is guessing, -1 is always wrong."""
        tp, fp, fn, tn = self.tp, self.fp, self.fn, self.tn
        return _divide(tp * tn - fp * fn, math.sqrt((tp + fp) * (tp + fn) * (tn + fp) * (tn + fn)))

    def interval(self, measure: str, level: float = 0.95) -> tuple[float, float]:
        """The range of true values of `measure` that these counts are compatible with.

        Shares get Wilson's interval. "f1" and "mcc" get a seeded bootstrap, which is too narrow
        when a cell is empty or nearly so: a mistake that never occurred is never redrawn.

        >>> low, high = Confusion(tp=9, fp=3, fn=3, tn=5).interval("accuracy")
        >>> print(f"{low:.3f} to {high:.3f}")
        0.481 to 0.855
        """
        if measure not in (known := [*SHARES, "f1", "mcc"]):
            raise ValueError(f"There is no measure {measure!r}. Choose from {', '.join(known)}.")
        if not (isinstance(level, Real) and 0 < level < 1):
            raise ValueError(f"level={level!r} must lie between 0 and 1. For 95%, pass level=0.95.")
        if math.isnan(getattr(self, measure)):
            return math.nan, math.nan
        if measure in SHARES:
            return _wilson(*self._share(measure), level)
        return self._bootstrap(measure, level)

    def _share(self, measure: str) -> tuple[int, int]:
        on_top, underneath = SHARES[measure]
        part = sum(getattr(self, cell) for cell in on_top)
        whole = sum(getattr(self, cell) for cell in underneath)
        return part, whole

    def _bootstrap(self, measure: str, level: float) -> tuple[float, float]:
        counts = np.array([self.tp, self.fp, self.fn, self.tn])
        draws = np.random.default_rng(0).multinomial(counts.sum(), counts / counts.sum(), RESAMPLES)
        redrawn = (Confusion(tp=tp, fp=fp, fn=fn, tn=tn) for tp, fp, fn, tn in draws.tolist())
        values = [getattr(c, measure) for c in redrawn]
        low, high = np.nanquantile(values, [(1 - level) / 2, (1 + level) / 2])
        return float(low), float(high)

    def _repr_html_(self) -> str:
        return scorecard.as_html(self)


def confusion(
    actual: ArrayLike,
    predicted: ArrayLike,
    *,
    positive: object = None,
    threshold: float | None = None,
) -> Confusion:
    """Count the true and false positives and negatives, pairing the two lists by position.

    With 0/1 or True/False labels, 1 or True is positive; any others need `positive`. With a
    `threshold`, `predicted` holds scores, and a score at or above the threshold is positive.

    >>> confusion(["ill", "ill", "ok"], ["ill", "ok", "ok"], positive="ill")
    Confusion(tp=1, fp=0, fn=1, tn=1)
    >>> confusion([0, 1, 1], [0.2, 0.9, 0.4], threshold=0.5)
    Confusion(tp=1, fp=0, fn=1, tn=1)
    """
    if threshold is None:
        is_positive, called = labels.from_labels(actual, predicted, positive)
    elif isinstance(threshold, Real) and not math.isnan(threshold):
        is_positive, scores = labels.from_scores(actual, predicted, positive, "predicted")
        called = scores >= threshold
    else:
        raise ValueError(f"threshold={threshold!r} must be a single number, such as 0.5.")
    tp = int(np.count_nonzero(is_positive & called))
    fp = int(np.count_nonzero(called)) - tp
    fn = int(np.count_nonzero(is_positive)) - tp
    return Confusion(tp=tp, fp=fp, fn=fn, tn=len(called) - tp - fp - fn)


def _divide(top: float, bottom: float) -> float:
    return top / bottom if bottom else math.nan


def _wilson(part: int, whole: int, level: float) -> tuple[float, float]:
    from scipy.stats import binomtest  # slow to load, so it waits until an interval is wanted

    low, high = binomtest(part, whole).proportion_ci(level, method="wilson")
    return float(low), float(high)

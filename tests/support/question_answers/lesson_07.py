import itertools

import numpy as np
from scipy import optimize, special, stats

from . import numbers, plotted, printed


def exactly_so_many_right(text):
    accuracy, plates, right = numbers(text)
    results = np.array(list(itertools.product([False, True], repeat=plates)))
    chances = np.where(results, accuracy, 1 - accuracy).prod(axis=1)
    return chances[results.sum(axis=1) == right].sum()


def p_value_of_a_short_trial(text):
    return stats.binomtest(*numbers(text), alternative="greater").pvalue


def probability_of_a_range(text):
    *cells, low, high = numbers(text)
    minutes, _, cumulative = np.reshape(cells, (2, 3)).T
    pieces = stats.rv_histogram((np.diff([0, *cumulative, 1]), [0, *minutes, 100]), density=False)
    return (high - low) * pieces.pdf((low + high) / 2)


def which_machine_made_it(text):
    share, old, new = numbers(text)
    is_old, place = np.meshgrid(np.arange(100) < share, np.arange(100))
    return is_old[place < np.where(is_old, old, new)].mean()


def evidence_counted_twice(text):
    prior, faulty, sound = numbers(text)
    return special.expit(special.logit(prior) + 2 * np.log(faulty / sound))


def rows_for_a_narrower_interval(text):
    accuracy, rows, factor = numbers(text)
    spread = stats.bernoulli.std(accuracy)
    wanted = stats.binom.std(rows, accuracy) / rows / factor
    return optimize.brentq(lambda n: spread / np.sqrt(n) - wanted, rows, 1e6)


def probability_from_bars(text):
    return stats.rv_discrete(values=tuple(plotted(text)[0])).sf(numbers(text)[0] - 1)


def posterior_in_code(text):
    return float(printed(text))

"""Questions on probability."""

import math
from random import Random
from statistics import NormalDist

from mlbasics.practice.pictures import Axis, Chart, Series
from mlbasics.practice.questions import MultipleChoice, Numeric, code, question, table


@question("The mass function: a probability for each value")
def exactly_so_many_right(rng: Random) -> Numeric:
    accuracy, rows, wrong = rng.randint(60, 90) / 100, rng.randint(4, 8), rng.randint(1, 2)
    right, orders = rows - wrong, math.comb(rows, wrong)
    one_order = accuracy**right * (1 - accuracy) ** wrong
    factors = f"{accuracy:.2f} to the power {right}, times {1 - accuracy:.2f}"
    return Numeric(
        f"A model reads each number plate correctly with probability {accuracy:.2f}, independently "
        f"of the others. It is given {rows} plates. What is the probability that it reads exactly "
        f"{right} correctly?",
        orders * one_order,
        f"Any one order of right and wrong answers has probability {factors}"
        f"{' squared' * (wrong == 2)}, which is {one_order:.5f}. There are “{rows} choose {right}” "
        f"= {orders} such orders, so the probability is {orders * one_order:.3f}.",
        [
            (one_order, "That is one order of right and wrong answers. Count all the orders."),
            (
                accuracy**right,
                f"That is the probability that {right} chosen plates are right, whatever happens "
                "to the rest.",
            ),
            (right / rows, "That is the share of the plates read correctly, not its probability."),
        ],
        decimals=3,
    )


@question("The mass function: a probability for each value")
def p_value_of_a_short_trial(rng: Random) -> Numeric:
    rows, chance = rng.randint(6, 12), rng.randint(55, 80) / 100
    one_wrong, none_wrong = rows * chance ** (rows - 1) * (1 - chance), chance**rows
    p_value = one_wrong + none_wrong
    return Numeric(
        f"A new model gets {rows - 1} of {rows} independent test rows right. The old model is "
        f"known to be right with probability {chance:.2f}. The null hypothesis is that the new one "
        "is exactly as good. What is the exact one-sided p-value, for the claim that it is better?",
        p_value,
        f"The p-value is the probability of a result at least this good. Exactly {rows - 1} right "
        f"has probability {rows} × {1 - chance:.2f} × ({chance:.2f} to the power {rows - 1}) = "
        f"{one_wrong:.4f}. All {rows} right has probability {none_wrong:.4f}. Together they give "
        f"{p_value:.3f}.",
        [
            (one_wrong, "That is exactly this result. A p-value also counts the better ones."),
            (none_wrong, "That counts only the better result. Count the observed one too."),
            (1 - p_value, "That is the probability of a *worse* result."),
        ],
        decimals=3,
    )


@question("The mass function: a probability for each value")
def probability_from_bars(rng: Random) -> Numeric:
    twentieths = [1] * 6
    for _ in range(14):
        value = rng.choice([value for value in range(6) if twentieths[value] < 7])
        twentieths[value] += 1
    heights, least = [count / 20 for count in twentieths], rng.randint(2, 4)
    total = sum(heights[least:])
    terms = " + ".join(f"{height:.2f}" for height in heights[least:])
    return Numeric(
        "The chart is the probability mass function of the number of mistakes that a model makes "
        f"in a day. What is the probability of at least {least} mistakes?",
        total,
        f"Add the bar for {least} and all the bars to its right: {terms} = {total:.2f}.",
        [
            (heights[least], f"That is the probability of *exactly* {least} mistakes."),
            (total - heights[least], f"“At least {least}” includes the bar for {least} itself."),
            (1 - total, f"That is the probability of fewer than {least} mistakes."),
        ],
        picture=Chart(
            Axis("Mistakes", range(6)),
            Axis("Probability", [count / 20 for count in range(9)]),
            [[Series("bars", range(6), heights)]],
        ),
    )


@question("The density function: probability as area")
def probability_of_a_range(rng: Random) -> Numeric:
    centre, spread = rng.randint(25, 45), rng.randint(4, 8)
    low, high = centre - rng.randint(2, 6), centre + rng.randint(2, 8)
    curve = NormalDist(centre, spread)
    below, up_to = round(curve.cdf(low), 3), round(curve.cdf(high), 3)
    at_low, at_high = round(curve.pdf(low), 3), round(curve.pdf(high), 3)
    rows = table(
        ["Minutes", "Density (PDF)", "Cumulative distribution (CDF)"],
        [low, f"{at_low:.3f}", f"{below:.3f}"],
        [high, f"{at_high:.3f}", f"{up_to:.3f}"],
    )
    return Numeric(
        f"The time of a bus journey has a continuous distribution.{rows}From the table, what is "
        f"the probability that a journey takes between {low} and {high} minutes?",
        up_to - below,
        "The probability is the area under the density between the two times. The CDF gives the "
        f"area to the left of each, so subtract: {up_to:.3f} − {below:.3f} = {up_to - below:.3f}.",
        [
            (abs(at_high - at_low), "You subtracted the densities. Those are heights, not areas."),
            (up_to, f"That also includes the journeys of less than {low} minutes."),
            (
                (high - low) * (at_low + at_high) / 2,
                "You multiplied the width by the mean density at the ends. That is only an "
                "estimate of the area, and the CDF gives it exactly.",
            ),
        ],
        decimals=3,
    )


@question("Bayes' rule: from the result back to the cause")
def which_machine_made_it(rng: Random) -> Numeric:
    share, old, new = rng.randrange(10, 41, 5), rng.randint(6, 15), rng.randint(1, 4)
    from_old, from_new = share * old, (100 - share) * new
    posterior = from_old / (from_old + from_new)
    return Numeric(
        f"An old machine makes {share}% of a factory's bottles, and a new one makes the rest. Of "
        f"the old machine's bottles, {old}% are cracked. Of the new machine's, {new}% are. You "
        "pick a bottle at random, and it is cracked. What is the probability, as a decimal, that "
        "the old machine made it?",
        posterior,
        f"Multiply each prior by its likelihood. Old: {share / 100:.2f} × {old / 100:.2f} = "
        f"{from_old / 10_000:.4f}. New: {1 - share / 100:.2f} × {new / 100:.2f} = "
        f"{from_new / 10_000:.4f}. The old machine's share of their total is {posterior:.2f}.",
        [
            (old / 100, "That is the likelihood, P(cracked given old): the reverse question."),
            (old / (old + new), "You left out the priors. The new machine makes more bottles."),
            (share / 100, "That is the prior, which does not use the evidence of the crack."),
            (from_old / 10_000, "Now divide by the total probability of a cracked bottle."),
        ],
    )


@question("Naive Bayes, written out by hand")
def evidence_counted_twice(rng: Random) -> Numeric:
    prior = rng.randint(2, 8) / 20
    if_fault, if_sound = rng.randint(20, 40) / 100, rng.randint(5, 12) / 100
    fault, sound = prior * if_fault**2, (1 - prior) * if_sound**2
    return Numeric(
        f"Naive Bayes detects faulty motors, with a prior of {prior:.2f} for faulty. Its one "
        f"feature is vibration. At one motor's reading, the density is {if_fault:.2f} for faulty "
        f"motors and {if_sound:.2f} for good ones. By mistake, the column is copied, and the "
        "model is trained and used with both copies. What probability of faulty does it now give "
        "this motor?",
        fault / (fault + sound),
        "Naive Bayes treats the copy as independent evidence, so it multiplies by each density "
        f"twice. Faulty: {prior:.2f} × {if_fault:.2f}² = {fault:.5f}. Good: {1 - prior:.2f} × "
        f"{if_sound:.2f}² = {sound:.5f}. The first, divided by their total, is "
        f"{fault / (fault + sound):.2f}. The copy has raised it, with no new information.",
        [
            (
                prior * if_fault / (prior * if_fault + (1 - prior) * if_sound),
                "That is the answer with one copy. The copy should change nothing, but naive "
                "Bayes cannot tell that it is a copy.",
            ),
            (if_fault**2 / (if_fault**2 + if_sound**2), "You left out the priors."),
            (fault, "Now divide by the total for both classes, to get a probability."),
        ],
    )


@question("Confidence intervals: how far to trust a score")
def rows_for_a_narrower_interval(rng: Random) -> Numeric:
    rows, factor = rng.randrange(150, 601, 10), rng.randint(2, 5)
    accuracy = rng.randint(70, 90) / 100
    needed = rows * factor**2
    return Numeric(
        f"A model's true accuracy is {accuracy:.2f}. You measure it on {rows} independent test "
        f"rows, but the confidence interval is too wide. You want to divide the standard error by "
        f"{factor}. How many test rows do you need in all?",
        needed,
        "The standard error is the square root of p × (1 − p) / n. To divide it by "
        f"{factor}, multiply n by {factor}² = {factor**2}. That gives {needed:,} rows.",
        [
            (
                rows * factor,
                f"That divides the *variance* by {factor}. The standard error is its square root.",
            ),
            (
                round(rows * math.sqrt(factor)),
                "You took the root of the factor. To undo a square root, you must square.",
            ),
            (needed - rows, "That is how many rows to add. The question asks for the total."),
        ],
        decimals=0,
    )


@question("Bayes' rule: from the result back to the cause")
def posterior_in_code(rng: Random) -> Numeric:
    prior, if_ill, if_healthy = (
        rng.randint(1, 4) / 10,
        rng.randint(12, 19) / 20,
        rng.randint(1, 6) / 20,
    )
    ill, healthy = prior * if_ill, (1 - prior) * if_healthy
    source = f"""
        import numpy as np

        prior = np.array([{1 - prior:.1f}, {prior}])  # healthy, ill
        likelihood = np.array([{if_healthy}, {if_ill}])  # of a positive result
        product = prior * likelihood
        posterior = product / product.sum()
        print(posterior[1])
    """
    return Numeric(
        f"What does this code print?{code(source)}",
        ill / (ill + healthy),
        f"`product` holds {healthy:.3f} and {ill:.3f}. Position 1 is the second entry, for “ill”: "
        f"{ill:.3f} / {ill + healthy:.3f} = {ill / (ill + healthy):.2f}.",
        [
            (healthy / (ill + healthy), "That is `posterior[0]`. Python counts from 0."),
            (ill, "That is `product[1]`. The next line divides it by the sum."),
            (if_ill / (if_ill + if_healthy), "You left out the prior."),
        ],
    )


@question("The density function: probability as area")
def a_density_above_one() -> MultipleChoice:
    return MultipleChoice(
        "You fit a normal distribution to the widths of some bolts, in centimetres. At the mean, "
        "the probability density function has the value 8. What does that tell you?",
        "The widths lie in a narrow range, close to the mean",
        "A density is probability per unit, here per centimetre. The area under the curve is 1, so "
        "a tall curve must be a narrow one. Its standard deviation is about 0.05 cm.",
        [
            (
                "The fit is wrong, as a density cannot be above 1",
                "A probability cannot be above 1. A density is a height, and only its area is "
                "a probability.",
            ),
            (
                "About 8% of the bolts have exactly the mean width",
                "Any one exact width has probability 0. Only a range has an area.",
            ),
            (
                "About 8 bolts in the sample have the mean width",
                "A density is not a count. More bolts of the same kind would not raise it.",
            ),
        ],
    )


@question("Confidence intervals: how far to trust a score")
def an_interval_that_holds_the_baseline() -> MultipleChoice:
    return MultipleChoice(
        "A model gets 32 of 40 test rows right. The 95% confidence interval for its accuracy runs "
        "from 0.65 to 0.90. The baseline's accuracy is known to be 0.70. Is the model better?",
        "It is too soon to say, as 0.70 lies inside the interval",
        "The interval holds the true accuracies that fit this result. It includes 0.70, and also "
        "much higher values. You need more test rows to decide between them.",
        [
            (
                "It is no better, as 0.70 is one of the values in the interval",
                "The interval also holds 0.88. Failing to show a difference does not show that "
                "there is none.",
            ),
            (
                "It is better, as its measured accuracy of 0.80 is above 0.70",
                "On 40 rows, a true accuracy of 0.70 gives 0.80 or more about one time in nine.",
            ),
            (
                "It is better, as most of the interval is above 0.70",
                "At this confidence level, the whole interval must be above the baseline.",
            ),
        ],
    )

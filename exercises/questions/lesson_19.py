"""Questions on explaining and comparing models."""

from math import comb
from random import Random

from mlbasics.practice.pictures import Axis, Chart, Series
from mlbasics.practice.questions import MultipleChoice, Numeric, code, question, table


@question("Permutation importance for a forest")
def importance_from_three_shuffles(rng: Random) -> Numeric:
    before = rng.randint(82, 94) / 100
    training, fall = before + rng.randint(2, 5) / 100, rng.randint(5, 20)
    after = [before - (fall + step) / 100 for step in rng.sample(range(-3, 4), 3)]
    mean = sum(after) / 3
    return Numeric(
        f"A model that predicts late deliveries has an AUC of {training:.2f} on its training set "
        f"and {before:.2f} on its validation set. You shuffle the distance column of the "
        f"validation set three times, and get AUCs of {after[0]:.2f}, {after[1]:.2f} and "
        f"{after[2]:.2f}. What is the permutation importance of distance, as a mean fall in AUC?",
        before - mean,
        f"The mean AUC after shuffling is {mean:.3f}. The same rows scored {before:.2f} before, so "
        f"the fall is {before - mean:.3f}.",
        [
            (training - mean, "You began from the training score. Compare the same rows."),
            (mean, "That is the score that remains. The importance is what was lost."),
            (3 * (before - mean), "You added the three falls. Take their mean."),
        ],
        decimals=3,
    )


@question("For whom? Error rates by subgroup")
def gap_in_false_positive_rates(rng: Random) -> Numeric:
    tp, fn, fp, tn = (rng.randint(*r) for r in [(30, 50), (5, 15), (25, 50), (60, 90)])
    tp2, fn2, fp2, tn2 = (rng.randint(*r) for r in [(40, 70), (10, 25), (15, 45), (250, 350)])
    new, regular = fp / (fp + tn), fp2 / (fp2 + tn2)
    rows, rows2 = tp + fn + fp + tn, tp2 + fn2 + fp2 + tn2
    counts = table(
        ["Sellers", "TP", "FN", "FP", "TN"],
        ["new", tp, fn, fp, tn],
        ["regular", tp2, fn2, fp2, tn2],
    )
    return Numeric(
        f"An online market tests a model that flags fake goods, the positive class.{counts}"
        "Subtract the false positive rate for regular sellers from that for new sellers. What is "
        "the gap, as a decimal?",
        new - regular,
        f"Each rate is FP / (FP + TN). The gap is {fp} / {fp + tn} − {fp2} / {fp2 + tn2} = "
        f"{new - regular:.2f}.",
        [
            (fp / rows - fp2 / rows2, "You divided by all of a subgroup, not by its negatives."),
            (
                fp / (fp + tp) - fp2 / (fp2 + tp2),
                "You divided by the flagged rows. That gives the gap in 1 − precision.",
            ),
            (
                (tp + fp) / rows - (tp2 + fp2) / rows2,
                "That is the gap in the share flagged, which demographic parity looks at.",
            ),
        ],
    )


@question("Fairness: which rates should be equal?")
def the_rate_that_is_forced(rng: Random) -> Numeric:
    ill, recall = rng.randrange(120, 281, 10), rng.choice([0.6, 0.7, 0.8, 0.9])
    precision = rng.choice([0.45, 0.55, 0.6, 0.65, 0.7, 0.75])
    tp, healthy = ill * recall, 1000 - ill
    flagged = tp / precision
    fp = flagged - tp
    return Numeric(
        f"A hospital wants its screening model to have a recall of {recall:.2f} and a precision of "
        f"{precision:.2f} in every age group. In one group, {ill} of every 1,000 people are ill, "
        "the positive class. What false positive rate must that group then have, as a decimal?",
        fp / healthy,
        f"For every 1,000 people, the model finds {recall:.2f} × {ill} = {tp:.0f}. It must flag "
        f"{tp:.0f} / {precision:.2f} = {flagged:.1f} on average, so {fp:.1f} are healthy. The rate "
        f"is {fp:.1f} / {healthy} = {fp / healthy:.2f}. Another prevalence forces another rate.",
        [
            (1 - precision, "You divided by the flagged people. Divide by the healthy ones."),
            (fp / 1000, "You divided by everyone. Divide by the healthy people."),
            (1 - recall, "That is the false negative rate."),
        ],
    )


@question("McNemar's test and the p-value")
def exact_test_on_a_few_disagreements(rng: Random) -> Numeric:
    tosses, losses = rng.randint(5, 8), rng.randint(0, 2)
    losses = min(losses, (tosses - 2) // 2)
    both, neither = rng.randint(60, 140), rng.randint(5, 20)
    ways = [comb(tosses, k) for k in range(losses + 1)]
    tail = sum(ways) / 2**tosses
    counts = table(
        ["", "B right", "B wrong"], ["A right", both, tosses - losses], ["A wrong", losses, neither]
    )
    rows = both + neither + tosses
    return Numeric(
        f"Two models label the same X-ray images.{counts}McNemar's exact test treats each "
        "disagreement as a toss of a fair coin. What is its two-sided p-value: the probability of "
        "a split at least this uneven, in either direction? "
        '(This question uses "Going further" in the lesson.)',
        2 * tail,
        f"The {tosses} disagreements can fall in {2**tosses} equally likely ways. The number of "
        f"ways in which A leads by at least this much is {sum(ways)}, and B has as many. So "
        f"p = 2 × {sum(ways)} / {2**tosses} = {2 * tail:.3f}.",
        [
            (tail, "That counts a lead for A only. As large a lead for B is just as extreme."),
            (1 - 2 * tail, "That is the probability of a split more even than this one."),
            ((tosses - 2 * losses) / rows, "That is the difference in accuracy, not a p-value."),
        ],
        decimals=3,
    )


@question("Really better? The paired bootstrap")
def interval_against_a_useful_gain(rng: Random) -> MultipleChoice:
    needed, case = rng.randint(15, 30), rng.randrange(4)
    below, inside, above = -rng.randint(4, 12), rng.randint(3, 6), needed + rng.randint(4, 9)
    low, high = [
        (above, above + rng.randint(10, 25)),
        (inside, needed - rng.randint(2, 5)),
        (below, needed - rng.randint(3, 10)),
        (below, above),
    ][case]
    useful = f"{needed / 1000:.3f}"
    readings = [
        ("It is better, and by enough to be useful", f"lie above {useful}"),
        ("It is better, but by too little to be useful", f"lie between 0 and {useful}"),
        ("It might be no better, and a useful gain is unlikely", f"include 0, but not {useful}"),
        ("It might be no better, but a useful gain is plausible", f"include both 0 and {useful}"),
    ]
    answer, place = readings.pop(case)
    ends = f"{low / 1000:.3f} to {high / 1000:.3f}".replace("-", "−")
    return MultipleChoice(
        f"A new model is useful only if it raises the AUC by {useful} or more. The test rows "
        f"give a 95% confidence interval of {ends} for its gain over the old model. What does "
        "the interval say about the new model?",
        answer,
        f"The interval holds the gains that are compatible with the test rows. These {place}.",
        [(option, f"For that, the interval would have to {where}.") for option, where in readings],
    )


@question("Partial dependence: which way does a feature push?")
def partial_dependence_in_a_picture(rng: Random) -> Numeric:
    months = range(12, 61, 12)
    risks = [percent / 100 for percent in sorted(rng.sample(range(10, 60, 5), 5))]
    short, long = sorted(rng.sample(range(5), 2))
    change = risks[long] - risks[short]
    return Numeric(
        "The chart shows the partial dependence of a model's predicted risk on the length of a "
        f"loan. You set every loan's length to {months[short]} months, and then to {months[long]}, "
        "and leave the other features as they are. By how much does the mean predicted risk rise?",
        change,
        "Each point is the mean prediction when every loan is given that length. So the rise is "
        f"{risks[long]:.2f} − {risks[short]:.2f} = {change:.2f}. It describes the model, and does "
        "not prove a cause.",
        [
            (risks[long], "That is the mean risk at the greater length. Subtract the other one."),
            (risks[long] / risks[short], "That is the ratio of the risks, not their difference."),
        ],
        picture=Chart(
            Axis("Length in months", months),
            Axis("Mean predicted risk", [percent / 100 for percent in range(5, 61, 5)]),
            [[Series("solid line", months, risks)]],
        ),
    )


@question("For whom? Error rates by subgroup")
def subgroup_rate_in_code(rng: Random) -> Numeric:
    young = [1] * 6 + [0] * 4
    bad = [0, 0, 0, 0, rng.randint(0, 1), 1, 0, 0, 0, 1]
    refused = [rng.randint(0, 1) for _ in young]
    repaid = bad[:6].count(0)
    wronged = sum(refused[:repaid])
    all_wronged = wronged + sum(refused[6:9])
    source = f"""
        import numpy as np

        young   = np.array({young})
        bad     = np.array({bad})
        refused = np.array({refused})
        chosen = (young == 1) & (bad == 0)
        print(refused[chosen].mean())
    """
    return Numeric(
        f"A model refuses the loans that it predicts to be bad. What does this code print?"
        f"{code(source)}",
        wronged / repaid,
        f"`chosen` keeps the {repaid} young applicants whose loans were good, and the model "
        f"refused {wronged} of them. That is their false positive rate: {wronged / repaid:.2f}.",
        [
            (
                sum(refused[:6]) / 6,
                "That is for all the young applicants. `&` needs both conditions.",
            ),
            (
                all_wronged / (repaid + 3),
                "That is the false positive rate of both groups together.",
            ),
        ],
    )


@question("McNemar's test and the p-value")
def a_large_p_value() -> MultipleChoice:
    return MultipleChoice(
        "Two speech models are compared on 150 recordings. Model A is right more often, and "
        "McNemar's test gives p = 0.30. What may you conclude? "
        '(This question uses "Going further" in the lesson.)',
        "Luck alone often gives a lead this large",
        "If the models were equally accurate, about 30% of such tests would show a lead this "
        "large or larger, to one side or the other. The test has not settled which is better.",
        [
            (
                "The two models are equally accurate overall",
                "A small test set can miss a real difference. Not significant does not mean equal.",
            ),
            (
                "There is a 30% chance that the models are equal",
                "The p-value assumes that they are equal. It is not the probability of that.",
            ),
            (
                "There is a 70% chance that A is the better one",
                "1 − p is not the probability that a model is better.",
            ),
        ],
    )


@question("How sure is a rate?")
def what_the_95_describes() -> MultipleChoice:
    return MultipleChoice(
        "A model's recall for night-time photos is 0.80, with a 95% confidence interval of 0.71 "
        "to 0.87. What does the 95% describe?",
        "How often the intervals made this way contain the true recall",
        "Each test set gives another interval, and about 95% of them contain the true recall. "
        "This one either does or does not.",
        [
            (
                "How often a new test set will give a recall between these two ends",
                "A new test set has luck of its own, and this interval may be off centre. For a "
                "set of the same size, the share is lower on average.",
            ),
            (
                "How many of the photos get a score between these two ends",
                "The interval is about one rate. It says nothing about single photos.",
            ),
            (
                "How often the model is right when it is sure of an answer",
                "The confidence belongs to the method of measuring, not to the model.",
            ),
        ],
    )


@question("Leaving a feature out")
def removing_a_sensitive_column() -> MultipleChoice:
    return MultipleChoice(
        "A model predicts whether a job applicant is suitable, the positive class. It rejects "
        "suitable women more often than suitable men. The team removes the gender column and "
        "trains it again. Which check shows whether the problem has gone?",
        "Compare its recall for the women with its recall for the men",
        "Other features, such as career breaks or hobbies, can be proxies for gender, so the gap "
        "may remain. Recall is the share of the suitable applicants who are accepted. Measure it "
        "for each subgroup.",
        [
            (
                "Change only each applicant's gender, and compare the scores",
                "The model no longer reads that column, so no score will change. It can still "
                "treat women differently through proxies.",
            ),
            (
                "Compare its overall accuracy with that of the old model",
                "One overall score can hide a gap between subgroups.",
            ),
            (
                "Compare the numbers of women and of men that it accepts",
                "Those also depend on how many of each apply, and how many are suitable. Equal "
                "numbers can hide unequal error rates.",
            ),
        ],
    )

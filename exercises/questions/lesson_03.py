"""Questions on metrics."""

from random import Random

from mlbasics.practice.pictures import Matrix
from mlbasics.practice.questions import MultipleChoice, Numeric, code, question, table


def four_counts(rng: Random) -> tuple[int, int, int, int]:
    """TP, FP, FN and TN."""
    return rng.randint(12, 60), rng.randint(4, 40), rng.randint(4, 40), rng.randint(70, 160)


def matrix(tp: int, fp: int, fn: int, tn: int, negative: str, positive: str) -> str:
    return table(
        ["", f"Predicted {negative}", f"Predicted {positive}"],
        [f"Actually {negative}", tn, fp],
        [f"Actually {positive}", fn, tp],
    )


@question("Accuracy and its baseline")
def gain_over_the_baseline(rng: Random) -> Numeric:
    rows, leave, errors = rng.choice([200, 400, 500]), rng.randint(30, 80), rng.randint(8, 25)
    accuracy, baseline = 1 - errors / rows, 1 - leave / rows
    return Numeric(
        f"Of {rows} customers in a test set, {leave} cancelled. A model that predicts who cancels "
        f"is wrong about {errors} of the customers. Subtract the accuracy of the majority baseline "
        "from the model's accuracy. What is the difference?",
        accuracy - baseline,
        f"The model is right about {rows - errors} customers. Predicting that nobody cancels is "
        f"right about {rows - leave}. The difference is ({rows - errors} − {rows - leave}) / "
        f"{rows} = {accuracy - baseline:.3f}.",
        [
            (accuracy - 0.5, "A baseline of 0.5 is a coin toss. The majority baseline is higher."),
            (accuracy - leave / rows, "Your baseline predicts the rare class, not the common one."),
            (accuracy, "That is the model's accuracy. Now subtract the baseline's."),
        ],
        decimals=3,
    )


@question("Sensitivity (recall) and specificity")
def specificity_from_a_matrix(rng: Random) -> Numeric:
    tp, fp, fn, tn = four_counts(rng)
    return Numeric(
        "A camera inspects parts in a factory. The positive class is “faulty”."
        f"{matrix(tp, fp, fn, tn, 'good', 'faulty')}What is its specificity?",
        tn / (tn + fp),
        f"Specificity asks about the parts that are actually good: TN / (TN + FP) = {tn} / "
        f"{tn + fp} = {tn / (tn + fp):.2f}.",
        [
            (tn / (tn + fn), "You divided by the parts *predicted* good. That is the NPV."),
            (fp / (tn + fp), "That is the false positive rate, which is 1 − specificity."),
            (tp / (tp + fn), "That is sensitivity, which asks about the faulty parts."),
        ],
    )


@question("Precision and negative predictive value")
def trusting_an_alarm(rng: Random) -> Numeric:
    tp, fp, fn, _ = four_counts(rng)
    tn = rng.randint(2000, 9000)  # fraud is rare
    return Numeric(
        "A bank tested its fraud model on a random sample of its payments."
        f"{matrix(tp, fp, fn, tn, 'honest', 'fraud')}The model now flags a new payment as "
        "fraud. From this table, what is the probability that it really is fraud?",
        tp / (tp + fp),
        f"You know the prediction, so look only at its column. That is precision: TP / (TP + FP) "
        f"= {tp} / {tp + fp} = {tp / (tp + fp):.2f}.",
        [
            (tp / (tp + fn), "That is recall: the share of the frauds that get flagged."),
            (
                (tp + tn) / (tp + fp + fn + tn),
                "That is accuracy. It also counts the payments that were not flagged.",
            ),
            (fp / (tp + fp), "That is the probability that the alarm is false."),
        ],
    )


@question("Precision and negative predictive value")
def precision_in_a_picture(rng: Random) -> Numeric:
    tp, fp, fn, tn = four_counts(rng)
    return Numeric(
        "The picture is the confusion matrix of a model that looks for broken parts. The positive "
        "class is “broken”. Read the labels with care. What is the model's precision?",
        tp / (tp + fp),
        "The labels are in alphabetical order, so here the positive class comes first. Precision "
        f"uses the column of the parts that were predicted broken: {tp} / ({tp} + {fp}) = "
        f"{tp / (tp + fp):.2f}.",
        [
            (tp / (tp + fn), "You used the row of the broken parts. That gives recall."),
            (tn / (tn + fn), "You used the second column, which is the negative class here."),
            (tn / (tn + fp), "You used the row of the good parts. That gives specificity."),
        ],
        picture=Matrix("Actual", "Predicted", ["broken", "good"], [[tp, fn], [fp, tn]]),
    )


@question("Precision and negative predictive value")
def naming_the_metric_in_code(rng: Random) -> MultipleChoice:
    counts = rng.sample([1, 2, 3, 4], 4)
    pairs = (
        [(0, 0)] * counts[0] + [(0, 1)] * counts[1] + [(1, 0)] * counts[2] + [(1, 1)] * counts[3]
    )
    rng.shuffle(pairs)
    rows_used = {
        "Sensitivity (recall)": ("actual == 1", "are actually positive"),
        "Specificity": ("actual == 0", "are actually negative"),
        "Precision": ("predicted == 1", "were predicted positive"),
        "Negative predictive value": ("predicted == 0", "were predicted negative"),
    }
    options = {}
    for name, (mask, words) in rows_used.items():
        options[f"It prints the model's {name.lower()}"] = (mask, words)
    answer, *others = rng.sample(list(options), 4)
    mask, words = options[answer]
    source = f"""
        import numpy as np

        actual    = np.array({[first for first, _ in pairs]})
        predicted = np.array({[second for _, second in pairs]})
        is_right = actual == predicted
        print(is_right[{mask}].mean())
    """
    return MultipleChoice(
        f"The positive class is 1. Which metric does this code print?{code(source)}",
        answer,
        f"The mask `{mask}` keeps the rows that {words}. The mean is the share of those rows that "
        f"the model got right. {answer}.",
        [(other, f"That needs the rows that {options[other][1]}.") for other in others],
    )


@question("A rare disease: precision depends on prevalence")
def precision_at_a_prevalence(rng: Random) -> Numeric:
    prevalence, found, cleared = rng.randint(1, 8), rng.randint(80, 99), rng.randint(85, 98)
    ill, healthy = 100 * prevalence, 100 * (100 - prevalence)
    tp, fp = ill * found // 100, healthy * (100 - cleared) // 100
    return Numeric(
        f"A disease affects {prevalence}% of the people who are screened. The test has a "
        f"sensitivity of {found}% and a specificity of {cleared}%. What share of the people who "
        "test positive have the disease? Write it as a decimal, not as a percentage.",
        tp / (tp + fp),
        f"Take 10,000 people. Of the {ill} who are ill, {tp} test positive. Of the {healthy:,} who "
        f"are healthy, {fp:,} do. So precision is {tp} / ({tp} + {fp:,}) = {tp / (tp + fp):.2f}.",
        [
            (found / 100, "That is the share of the ill who test positive: the reverse question."),
            (
                found / (found + 100 - cleared),
                "That would be right if half of the people were ill. Here most people are "
                "healthy, so there are more false positives for each true one.",
            ),
            (tp / 10_000, "That is the true positives' share of *everyone* who was screened."),
        ],
    )


@question("F1: precision and recall in one number")
def f1_of_a_lopsided_model(rng: Random) -> Numeric:
    precision, recall = rng.sample([rng.randint(70, 98) / 100, rng.randint(10, 45) / 100], 2)
    f1 = 2 * precision * recall / (precision + recall)
    return Numeric(
        f"A model that looks for rare faults has a precision of {precision:.2f} and a recall of "
        f"{recall:.2f}. What is its F1 score?",
        f1,
        f"F1 = 2 × {precision:.2f} × {recall:.2f} / ({precision:.2f} + {recall:.2f}) = {f1:.2f}. "
        "It lies nearer to the lower of the two.",
        [
            (
                (precision + recall) / 2,
                "That is the ordinary mean, which lets a high value hide a low one.",
            ),
            (f1 / 2, "The factor of 2 is missing. Without it, a perfect model would score 0.5."),
        ],
    )


@question("A rare disease: precision depends on prevalence")
def from_clinic_to_street() -> MultipleChoice:
    return MultipleChoice(
        "A test was studied in a clinic, where many patients had the disease. It will now screen "
        "the public, where few do. It responds to an ill or a healthy person just as before. "
        "What should you expect?",
        "Precision falls, and sensitivity stays the same",
        "Sensitivity and specificity each describe one group, so the mix of the groups does not "
        "change them. But the false positives now come from a far larger group than the true "
        "positives, so precision falls.",
        [
            (
                "Sensitivity falls, and precision stays the same",
                "The test finds fewer ill people, but the same *share* of them.",
            ),
            (
                "Precision and sensitivity both stay as they were",
                "The test has not changed, but precision also depends on the prevalence.",
            ),
            (
                "Specificity rises, and sensitivity stays the same",
                "There are more true negatives, and more false positives in the same proportion.",
            ),
        ],
    )


@question("Sensitivity (recall) and specificity")
def recall_alone() -> MultipleChoice:
    return MultipleChoice(
        "A model flags cracked pipes, which are the positive class. Its seller tells you only "
        "that its recall on a test set was exactly 1. What must be true of that test?",
        "Every cracked pipe was flagged",
        "Recall looks only at the cracked pipes. A model that flags every pipe has a recall of 1, "
        "so ask for its specificity or its precision as well.",
        [
            ("Every flagged pipe was cracked", "That describes a precision of 1."),
            (
                "Every pipe was given the right label",
                "That describes an accuracy of 1. Recall ignores false positives.",
            ),
            ("No good pipe was flagged", "That describes a specificity of 1."),
        ],
    )


@question("Matthews correlation: all four cells")
def adding_true_negatives() -> MultipleChoice:
    return MultipleChoice(
        "A model makes some false positives and some false negatives. You add many negative rows "
        "to its test set, and it gets all of them right. Which metric cannot change?",
        "The F1 score",
        "The new rows are all true negatives. F1 is made of precision and recall, and neither "
        "uses TN. Use the Matthews correlation when the true negatives matter too.",
        [
            ("The accuracy", "Accuracy counts every right answer, so it rises."),
            ("The specificity", "Specificity is TN / (TN + FP), so it rises."),
            (
                "The Matthews correlation",
                "The Matthews correlation uses all four cells, so it rises.",
            ),
        ],
    )

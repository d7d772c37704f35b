"""Questions on the confusion matrix."""

from random import Random

from mlbasics.practice.pictures import Axis, Chart, Series
from mlbasics.practice.questions import MultipleChoice, Numeric, code, question, table

OUTCOMES = {  # the actual and the predicted label
    "true negatives": (0, 0),
    "false positives": (0, 1),
    "false negatives": (1, 0),
    "true positives": (1, 1),
}


@question("Counting with a loop, and with scikit-learn")
def counting_one_kind_of_mistake(rng: Random) -> Numeric:
    counts = dict(zip(OUTCOMES, rng.sample(range(1, 6), 4), strict=True))
    rows = [OUTCOMES[name] for name, count in counts.items() for _ in range(count)]
    rng.shuffle(rows)
    asked, other = rng.sample(["false positives", "false negatives"], 2)
    truth, prediction = OUTCOMES[asked]
    places = [str(place) for place, row in enumerate(rows, 1) if row == OUTCOMES[asked]]
    labels = table(
        ["Pipe", *range(1, len(rows) + 1)],
        ["Actual", *(row[0] for row in rows)],
        ["Predicted", *(row[1] for row in rows)],
    )
    return Numeric(
        "A model looks for leaking pipes. A leak is the positive class, and is written as 1."
        f"{labels}How many {asked} are there?",
        counts[asked],
        f"Look for a prediction of {prediction} where the actual label is {truth}. That holds for "
        f"pipe{'s' * (len(places) > 1)} {', '.join(places)}. So the count is {counts[asked]}.",
        [
            (counts[other], f"You counted the {other}. The name's second word is the prediction."),
            (counts[asked] + counts[other], "You counted the mistakes of both kinds."),
            (
                sum(row[1] == prediction for row in rows),
                f"You counted every prediction of {prediction}, the right ones too.",
            ),
        ],
        decimals=0,
    )


@question("True and false positives and negatives")
def true_negatives_from_totals(rng: Random) -> Numeric:
    bags = 50 * rng.randint(6, 18)
    tp, fp, fn = rng.randint(15, 40), rng.randint(10, 60), rng.randint(3, 14)
    tn = bags - tp - fp - fn
    return Numeric(
        f"A scanner checks {bags} bags, and {tp + fn} of them hold a banned item. Those are the "
        f"positive class. The scanner flags {tp + fp} bags, of which {tp} do hold a banned item. "
        "How many true negatives are there?",
        tn,
        f"There are {bags} − {tp + fn} = {tn + fp} bags with no banned item. The scanner wrongly "
        f"flags {tp + fp} − {tp} = {fp} of them. That leaves {tn + fp} − {fp} = {tn}.",
        [
            (tn + fp, "Those are all the actual negatives. Some of them were flagged."),
            (tn + fn, "Those are all the predicted negatives. Some of them hold a banned item."),
            (
                tn - tp,
                "You subtracted the actual positives and the flagged bags. The true positives are "
                "in both groups, so you subtracted them twice.",
            ),
        ],
        decimals=0,
    )


@question("True and false positives and negatives")
def reading_another_layout(rng: Random) -> Numeric:
    tp, tn = rng.randint(40, 90), rng.randint(200, 400)
    fp, fn = rng.sample(range(5, 36), 2)
    counts = table(
        ["", "Actually cracked", "Actually good"],
        ["Predicted cracked", tp, fp],
        ["Predicted good", fn, tn],
    )
    asked, count, other, predicted, actual = rng.choice(
        [
            ("false positives", fp, fn, "cracked", "good"),
            ("false negatives", fn, fp, "good", "cracked"),
        ]
    )
    return Numeric(
        "A report shows this confusion matrix for a model that inspects tiles. The positive class "
        f"is “cracked”.{counts}How many {asked} are there?",
        count,
        f"The {asked} are predicted {predicted} but are actually {actual}. That row and that "
        f"column meet at {count}. Layouts differ, so read the headings before the numbers.",
        [
            (
                other,
                f"Those tiles are predicted {actual} but are actually {predicted}. That is the "
                "other kind of mistake.",
            ),
            (fp + fn, "That is all the mistakes, of both kinds."),
            (
                tp + fp if predicted == "cracked" else fn + tn,
                f"That is every tile that is predicted {predicted}, rightly or wrongly.",
            ),
        ],
        decimals=0,
    )


@question("Counting with a loop, and with scikit-learn")
def what_a_counting_loop_prints(rng: Random) -> Numeric:
    pairs = [(rng.randint(0, 1), rng.randint(0, 1)) for _ in range(10)]
    truth, guess = rng.choice([(0, 1), (1, 0)])
    name = "false positives" if guess else "false negatives"
    count, other = pairs.count((truth, guess)), pairs.count((guess, truth))
    source = f"""
        actual    = {[first for first, _ in pairs]}
        predicted = {[second for _, second in pairs]}
        count = 0
        for truth, guess in zip(actual, predicted):
            if truth != guess:
                if guess == {guess}:
                    count += 1
        print(count)
    """
    return Numeric(
        f"The positive class is 1. What does this code print?{code(source)}",
        count,
        f"A row is counted only if the prediction is wrong, and is also {guess}. Those rows are "
        f"the {name}, and the count is {count}.",
        [
            (other, f"That is the other kind of mistake. Here the *prediction* must be {guess}."),
            (count + other, "That is all the mistakes. The second `if` keeps only one kind."),
        ],
        decimals=0,
    )


@question("Counting with a loop, and with scikit-learn")
def labels_in_the_wrong_order(rng: Random) -> Numeric:
    pairs = [(0, 0), (1, 1)] + [(rng.randint(0, 1), rng.randint(0, 1)) for _ in range(8)]
    rng.shuffle(pairs)
    name, cell = rng.choice([("fp", (0, 1)), ("fn", (1, 0))])
    intended, swapped = pairs.count(cell), pairs.count((cell[1], cell[0]))
    source = f"""
        from sklearn.metrics import confusion_matrix

        actual    = {[first for first, _ in pairs]}
        predicted = {[second for _, second in pairs]}
        tn, fp, fn, tp = confusion_matrix(predicted, actual).ravel()
        print({name})
    """
    return Numeric(
        f"This code has a bug, but it runs. What does it print?{code(source)}",
        swapped,
        "The actual labels should go first. Here they go second, so false positives and false "
        f"negatives change places. `{name}` counts the rows where `actual` is {cell[1]} and "
        f"`predicted` is {cell[0]}, which gives {swapped}.",
        [
            (intended, "That is what it *should* print. Look at the order of the arguments."),
            (intended + swapped, "That is both kinds of mistake. Each name holds only one cell."),
        ],
        decimals=0,
    )


@question("Same accuracy, different mistakes")
def same_accuracy_at_different_costs(rng: Random) -> Numeric:
    fp, fn, shift = rng.randint(25, 50), rng.randint(2, 9), rng.randint(6, 20)
    check, repair = rng.choice([20, 30, 40, 50]), 100 * rng.randint(2, 6)
    mistakes = table(
        ["Model", "False positives", "False negatives"],
        ["A", fp, fn],
        ["B", fp - shift, fn + shift],
    )
    cost_a = fp * check + fn * repair
    cost_b = (fp - shift) * check + (fn + shift) * repair
    return Numeric(
        "Two models predict which machines will break down, and a breakdown is the positive "
        f"class. They have the same accuracy on the same test set.{mistakes}A false alarm costs "
        f"{check} euros, and a missed breakdown costs {repair} euros. What is the cost of B's "
        "mistakes minus the cost of A's, in euros?",
        cost_b - cost_a,
        f"A false alarm is a false positive. A costs {fp} × {check} + {fn} × {repair} = "
        f"{cost_a:,}. B costs {fp - shift} × {check} + {fn + shift} × {repair} = {cost_b:,}. The "
        f"difference is {cost_b - cost_a:,}.",
        [
            (0, "The same accuracy means the same number of mistakes, but not the same cost."),
            (
                cost_a - cost_b,
                "You swapped the two costs, or the two models. A missed breakdown is a false "
                "negative, and B has more of those.",
            ),
            (
                shift * repair,
                "That is the cost of B's extra misses. B also has fewer false alarms.",
            ),
        ],
        decimals=0,
    )


@question("From scores to labels: the threshold")
def mistakes_at_a_threshold(rng: Random) -> Numeric:
    fp, tn, tp = rng.randint(1, 4), rng.randint(5, 6), rng.randint(5, 6)
    fn = rng.choice([count for count in range(1, 4) if count not in (fp, fp - 1)])
    threshold = rng.choice([25, 30, 35, 40, 60, 65, 70])
    below, above = range(2, threshold), range(threshold + 1, 99)
    flagged = [threshold, *sorted(rng.sample(above[: len(above) * 2 // 3], fp - 1))]
    honest = sorted(rng.sample(below, tn)) + flagged
    fake = sorted(rng.sample(below[len(below) // 2 :], fn) + rng.sample(above, tp))

    def listed(scores: list[int]) -> str:
        return ", ".join(f"{score / 100:.2f}" for score in scores)

    scores = table(["Actual class", "Scores"], ["honest", listed(honest)], ["fake", listed(fake)])
    return Numeric(
        f"A model gives each product review a score. The positive class is “fake”.{scores}The "
        f"model predicts “fake” for a score at or above {threshold / 100:.2f}. How many false "
        "positives are there?",
        fp,
        "A false positive is an honest review that is predicted “fake”. In the honest row, keep "
        f"each score at or above the threshold: {listed(flagged)}. So the count is {fp}.",
        [
            (fp - 1, "One honest review's score equals the threshold. It counts too."),
            (fn, "That counts the fake reviews below the threshold: the false negatives."),
            (fp + tp, "That counts all the predicted positives. The fake ones are true positives."),
        ],
        decimals=0,
    )


@question("From scores to labels: the threshold")
def mistakes_in_a_picture(rng: Random) -> Numeric:
    places = rng.sample(range(1, 13), 12)
    ill, healthy = sorted(places[:6]), sorted(places[6:])
    ill_scores = [rng.randrange(15, 100, 10) / 100 for _ in ill]
    healthy_scores = [rng.randrange(5, 80, 10) / 100 for _ in healthy]
    threshold = rng.randint(4, 7) / 10
    fn = sum(score < threshold for score in ill_scores)
    fp = sum(score > threshold for score in healthy_scores)
    return Numeric(
        "The chart shows a model's scores for 12 patients. The positive class is “ill”, and the "
        f"threshold is {threshold}. How many false negatives are there?",
        fn,
        f"A false negative is an ill patient whose score is below the threshold. Count the crosses "
        f"below {threshold}, and you get {fn}.",
        [
            (fp, "Those are the false positives: healthy patients above the threshold."),
            (6 - fn, "Those are the true positives: ill patients above the threshold."),
        ],
        decimals=0,
        picture=Chart(
            Axis("Patient", range(14)),
            Axis("Score", [tenths / 10 for tenths in range(11)]),
            [
                [
                    Series("crosses", ill, ill_scores, "Actually ill"),
                    Series("dots", healthy, healthy_scores, "Actually healthy"),
                ]
            ],
        ),
    )


@question("Choosing the positive class")
def a_matrix_of_sorted_words(rng: Random) -> Numeric:
    positive, negative = rng.choice(
        [("fraud", "honest"), ("faulty", "good"), ("spam", "normal"), ("sick", "healthy")]
    )
    tp, tn = rng.randint(40, 90), rng.randint(200, 400)
    fp, fn = rng.sample(range(5, 36), 2)
    first, second = sorted([positive, negative])
    is_first = first == positive
    matrix = [[tp, fn], [fp, tn]] if is_first else [[tn, fp], [fn, tp]]
    return Numeric(
        f"The labels are the words “{positive}” and “{negative}”. scikit-learn's "
        f"`confusion_matrix(actual, predicted)` returns `{matrix}`. It puts the actual classes in "
        "rows and the predicted classes in columns, both in alphabetical order. With "
        f"“{positive}” as the positive class, how many false negatives are there?",
        fn,
        f"“{first}” comes before “{second}”. The false negatives are actually “{positive}”, which "
        f"is the {'first' if is_first else 'second'} row. They are predicted “{negative}”, which "
        f"is the {'second' if is_first else 'first'} column. That cell holds {fn}.",
        [
            (
                fp,
                f"Those are the false positives. They would be the false negatives if “{negative}” "
                "were the positive class. Check which word comes first in the alphabet.",
            ),
            (fp + fn, "That is all the mistakes, of both kinds."),
            (tp + fn, f"That is the whole row for “{positive}”, with its true positives."),
        ],
        decimals=0,
    )


@question("Choosing the positive class")
def naming_an_outcome() -> MultipleChoice:
    return MultipleChoice(
        "A model checks drinking water, and the positive class is “polluted”. It calls a sample "
        "clean. A laboratory then proves that the sample is polluted. What is this outcome?",
        "A false negative",
        "The model said clean, which is the negative class. It was wrong, so its prediction was "
        "false. That makes this a false negative.",
        [
            (
                "A false positive",
                "“Positive” does not mean good news, and it does not name the actual class. It "
                "would mean that the model said polluted.",
            ),
            ("A true positive", "The sample is truly positive, but the model did not say so."),
            (
                "A true negative",
                "The model said negative, but “true” would mean that it was right.",
            ),
        ],
    )


@question("From scores to labels: the threshold")
def raising_the_threshold() -> MultipleChoice:
    return MultipleChoice(
        "A model flags a payment as fraud (positive) if its score is at or above a threshold. You "
        "raise the threshold, and keep the same scores and the same test set. Which total is sure "
        "to stay the same?",
        "True positives plus false negatives",
        "TP + FN is the number of actual frauds. A threshold changes the predictions, but it "
        "cannot change which payments are fraud. Each true positive that is lost becomes a false "
        "negative.",
        [
            (
                "True positives plus false positives",
                "That is the number of flagged payments. A higher threshold can flag fewer.",
            ),
            (
                "False positives plus false negatives",
                "One can fall and the other can rise, but they need not move by the same amount.",
            ),
            (
                "True positives plus true negatives",
                "That is the number of right answers. Accuracy depends on the threshold too.",
            ),
        ],
    )

"""Questions on trees and ensembles."""

from random import Random

from mlbasics.practice.pictures import Axis, Chart, Series
from mlbasics.practice.questions import MultipleChoice, Numeric, code, question, table


def gini(*counts: int) -> float:
    return 1 - sum((count / sum(counts)) ** 2 for count in counts)


@question("Gini impurity: how mixed is a group?")
def impurity_of_a_node(rng: Random) -> Numeric:
    counts = rng.sample([rng.randint(2, 12), rng.randint(8, 25), rng.randint(20, 60)], 3)
    rows, impurity = sum(counts), gini(*counts)
    squares = " − ".join(f"({count}/{rows})²" for count in counts)
    return Numeric(
        "A decision tree sends support tickets to three teams. One node holds these training "
        f"rows.{table(['Billing', 'Delivery', 'Returns'], counts)}What is its Gini impurity?",
        impurity,
        f"There are {rows} rows. Subtract each class's squared share from 1: 1 − {squares} = "
        f"{impurity:.2f}.",
        [
            (
                1 - impurity,
                "That is the sum of the squared shares, the chance that two picks match. "
                "Impurity is the chance that they differ.",
            ),
            (
                1 - max(counts) / rows,
                "That is the node's error rate. Gini impurity uses the share of every class.",
            ),
            (
                1 - (max(counts) / rows) ** 2,
                "You squared the share of the largest class only. Subtract all three squares.",
            ),
        ],
    )


@question("The best cut: weighted impurity")
def score_of_a_split(rng: Random) -> Numeric:
    left, right = (
        (rng.randint(8, 18), rng.randint(1, 3)),
        (rng.randint(15, 35), rng.randint(40, 70)),
    )
    a, b, m, n = gini(*left), gini(*right), sum(left), sum(right)
    score = (m * a + n * b) / (m + n)
    rows = table(["Side", "Cancelled", "Stayed"], ["left", *left], ["right", *right])
    return Numeric(
        f"A decision tree considers this split of some customers.{rows}It scores a split by "
        "combining the Gini impurities of the two sides, as scikit-learn's trees do. What "
        "impurity remains after this split?",
        score,
        f"The left side has {m} rows with impurity {a:.3f}, and the right has {n} with {b:.3f}. "
        f"Weight them by their rows: ({m} × {a:.3f} + {n} × {b:.3f}) / {m + n} = {score:.2f}.",
        [
            (
                (a + b) / 2,
                "That is the unweighted mean. The small side must count for less than the large.",
            ),
            (a + b, "You added the impurities. Weight each by its side's share of the rows."),
            (
                gini(left[0] + right[0], left[1] + right[1]),
                "That is the impurity before the split. Work out each side by itself.",
            ),
        ],
    )


@question("The best cut: weighted impurity")
def impurity_in_a_picture(rng: Random) -> Numeric:
    cut = rng.choice([3, 4, 6, 7])
    left, right = rng.randint(1, cut - 1), rng.randint(0, 1)
    repaid = sorted(rng.sample(range(1, cut + 1), left) + rng.sample(range(cut + 1, 11), right))
    unpaid = [x for x in range(1, 11) if x not in repaid]
    left_gini = 2 * (left / cut) * (1 - left / cut)
    right_gini = 2 * (right / (10 - cut)) * (1 - right / (10 - cut))
    weighted = (cut * left_gini + (10 - cut) * right_gini) / 10
    series = [
        Series("dots", repaid, [rng.randint(1, 5) for _ in repaid], "Repaid"),
        Series("crosses", unpaid, [rng.randint(1, 5) for _ in unpaid], "Not repaid"),
    ]
    return Numeric(
        f"The chart shows ten loans. A tree cuts them at a size of {cut + 0.5}. What is the "
        "weighted Gini impurity of the two groups?",
        weighted,
        f"On the left, {left} of {cut} were repaid, so the impurity is {left_gini:.3f}. On the "
        f"right it is {right} of {10 - cut}, which gives {right_gini:.3f}. Weight each by its "
        f"share of the loans: {cut / 10} × {left_gini:.3f} + {(10 - cut) / 10} × "
        f"{right_gini:.3f} = {weighted:.2f}.",
        [
            (
                (left_gini + right_gini) / 2,
                "You took the plain mean. The larger group counts more.",
            ),
            (
                left_gini + right_gini,
                "You added the two impurities. Weight each by its group's share.",
            ),
        ],
        picture=Chart(Axis("Size in thousands", range(12)), Axis("Years", range(7)), [series]),
    )


@question("Depth: one tree overfits")
def beyond_the_training_rows(rng: Random) -> Numeric:
    start, slope, area = 10 * rng.randint(20, 50), rng.choice([8, 10, 12]), rng.randint(12, 20) * 10
    areas = [30, 40, 50, 80, 85, 105]
    rents = [start + slope * each for each in areas]
    leaf = sum(rents[3:]) // 3
    rows = table(["Area (m²)", *areas], ["Monthly rent", *rents])
    return Numeric(
        "A regression tree of depth 1 is fitted to these flats, with squared error. It splits "
        f"at 65 m².{rows}What rent does it predict for a flat of {area} m²?",
        leaf,
        "The flat goes to the leaf of the three largest flats. That leaf predicts their mean, "
        f"however large the new flat is: ({rents[3]} + {rents[4]} + {rents[5]}) / 3 = {leaf}.",
        [
            (start + slope * area, "A line would continue the trend. A leaf predicts one value."),
            (
                rents[5],
                "That is the nearest flat's rent, which a fully grown tree would give. This leaf "
                "holds three flats.",
            ),
            (rents[4], "That is the leaf's median. With squared error, a leaf predicts its mean."),
            (sum(rents) / 6, "That is the mean of all the flats. Use only those in the leaf."),
        ],
        decimals=0,
    )


@question("Bagging: average many deep trees")
def error_of_the_average(rng: Random) -> Numeric:
    actual = rng.randint(30, 80)
    misses = rng.sample([-rng.randint(2, 9), rng.randint(1, 5), rng.randint(6, 14)], 3)
    a, b, c = (actual + miss for miss in misses)
    miss = sum(misses) / 3
    return Numeric(
        f"A bagged ensemble has three regression trees. For one journey they predict {a}, {b} and "
        f"{c} minutes. The journey takes {actual} minutes. What is the ensemble's squared error "
        "for this journey?",
        miss**2,
        f"The ensemble predicts the mean: ({a} + {b} + {c}) / 3 = {actual + miss:.3f}. It misses "
        f"by {abs(miss):.3f}, and the square of that is {miss**2:.1f}. Errors of opposite sign "
        "have partly cancelled.",
        [
            (
                sum(each**2 for each in misses) / 3,
                "That is the mean of the trees' squared errors. Average the predictions first, "
                "so that their errors can cancel.",
            ),
            (abs(miss), "That is the size of the error. Now square it."),
            (sorted(misses)[1] ** 2, "You took the middle prediction. Bagging takes the mean."),
        ],
        decimals=1,
    )


@question("Gradient boosting: fit what is left over")
def after_two_rounds(rng: Random) -> Numeric:
    start, rate = 10 * rng.randint(15, 40), rng.choice([0.1, 0.2, 0.3])
    first = rng.randint(30, 90)
    second = round(first * (1 - rate)) - rng.randint(0, 8)
    predicted = start + rate * (first + second)
    return Numeric(
        "Gradient boosting with squared error predicts a shop's daily orders. It starts from the "
        f"mean, {start}, and has a learning rate of {rate}. It has two trees. For one day, their "
        f"outputs are {first} and {second}, before the learning rate is applied. What does the "
        "model predict for that day?",
        predicted,
        f"Each tree adds a fraction of its output: {start} + {rate} × {first} + {rate} × {second} "
        f"= {predicted:.1f}.",
        [
            (start + first + second, "Multiply each tree's output by the learning rate."),
            (
                start + rate * (first + second) / 2,
                "You averaged the trees, as a forest does. Boosting adds them up.",
            ),
            (
                start - rate * (first + second),
                "You subtracted, as with a gradient. These trees predict residuals, which already "
                "point towards the truth, so they are added.",
            ),
            (start + rate * second, "The second tree adds to the first, and does not replace it."),
        ],
        decimals=1,
    )


@question("Gradient boosting: fit what is left over")
def boosting_in_a_loop(rng: Random) -> Numeric:
    start, gap, rate = (
        rng.randrange(20, 65, 5),
        rng.randrange(10, 90, 10),
        rng.choice([0.1, 0.2, 0.5]),
    )
    first = start + rate * gap
    second = first + rate * (start + gap - first)
    source = f"""
        actual = {start + gap}
        prediction = {start}
        for tree in range(2):
            residual = actual - prediction
            prediction = prediction + {rate} * residual
        print(prediction)
    """
    return Numeric(
        "This code follows one row through boosting, with trees that predict its residual exactly. "
        f"What does it print?{code(source)}",
        second,
        f"The first residual is {gap}, which moves the prediction to {first:g}. The second is "
        f"{start + gap - first:g}, which moves it to {second:.1f}.",
        [
            (first, "That is after one tree. The loop runs twice."),
            (
                first + rate * gap,
                "The second tree fits what is *left*, so its residual is smaller.",
            ),
        ],
        decimals=1,
    )


@question("The random forest: make the trees differ")
def why_hide_features() -> MultipleChoice:
    return MultipleChoice(
        "At each split, a random forest lets a tree choose from only a random few of the "
        "features. Why can that beat plain bagging?",
        "The trees differ more, so more of their errors cancel",
        "Trees that all choose the same strong feature make similar errors, and an average "
        "cannot remove a shared error. Random features make the trees less alike.",
        [
            (
                "Each single tree becomes more accurate on new rows",
                "A single tree usually gets a little worse, as its best feature is often hidden. "
                "The gain is in the average.",
            ),
            (
                "The useless features are found and then left out",
                "The draw is random, so it hides useful and useless features equally often.",
            ),
            (
                "Each tree can correct the errors of the one before",
                "That is boosting. A forest's trees are trained separately.",
            ),
        ],
    )


@question("Gradient boosting: fit what is left over")
def validation_loss_turns_up() -> MultipleChoice:
    return MultipleChoice(
        "You train gradient boosting for 1,000 rounds. The training loss falls all the way. The "
        "validation loss is lowest at round 150, and then rises steadily. What should you do?",
        "Keep only the trees of the first 150 rounds",
        "After round 150 the new trees mostly fit noise in the residuals. Early stopping ends "
        "training near the lowest validation loss.",
        [
            (
                "Add more rounds, so that the errors average out",
                "That holds for a forest. Boosted trees are added up, and each fits the training "
                "rows more closely.",
            ),
            (
                "Use deeper trees for the same 1,000 rounds",
                "The model already overfits, and deeper trees follow the noise sooner.",
            ),
            (
                "Raise the learning rate, and keep 1,000 rounds",
                "Larger steps reach the noise sooner, and leave more rounds in which to overfit.",
            ),
        ],
    )


@question("No model always wins")
def a_tie_with_a_linear_model() -> MultipleChoice:
    return MultipleChoice(
        "You predict missed appointments. On the same folds, logistic regression has an AUC of "
        "0.781, and well-tuned gradient boosting has 0.783. Each is ahead on about half of the "
        "folds. What is the best conclusion?",
        "They are about equal here, so prefer the simpler",
        "A lead that changes sides from fold to fold is no evidence. Boosting helps when there "
        "are strong curves or interactions to find, and this table may have none. The linear "
        "model is quicker, and easier to explain.",
        [
            (
                "Boosting is better here, because its mean AUC is higher",
                "The lead is tiny, and is lost on half of the folds. It could easily be luck.",
            ),
            (
                "Boosting has a bug, since it should win clearly on a table",
                "No model always wins. If a weighted sum describes the data well, trees have "
                "little to add.",
            ),
            (
                "Boosting would move ahead if the features were scaled",
                "A tree asks only which side of a cut a value is on, so scaling does not help it.",
            ),
        ],
    )

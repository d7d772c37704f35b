"""Questions on metrics for several classes, for regression and for clustering."""

import math
from random import Random
from statistics import mean

from mlbasics.practice.pictures import Axis, Chart, Matrix, Series
from mlbasics.practice.questions import MultipleChoice, Numeric, code, question, table


@question("One-vs-rest: metrics for each class")
def precision_of_one_class(rng: Random) -> Numeric:
    names = ["glass", "metal", "paper"]
    counts = [
        [rng.randint(25, 70) if row == column else rng.randint(2, 18) for column in range(3)]
        for row in range(3)
    ]
    k = rng.randrange(3)
    tp, actual, predicted = counts[k][k], sum(counts[k]), sum(row[k] for row in counts)
    matrix = table(
        ["", *(f"Predicted {name}" for name in names)],
        *([f"Actually {name}", *row] for name, row in zip(names, counts, strict=True)),
    )
    return Numeric(
        f"A machine sorts waste into three classes.{matrix}What is its precision for {names[k]}?",
        tp / predicted,
        f"Make {names[k]} positive, and the other two classes negative. Its column holds "
        f"{predicted} predictions, and {tp} are right: {tp} / {predicted} = {tp / predicted:.2f}.",
        [
            (tp / actual, "You divided by the row's total. That is the class's recall."),
            (
                sum(counts[i][i] for i in range(3)) / sum(map(sum, counts)),
                "That is the accuracy over all three classes.",
            ),
            (
                tp / (actual + predicted - tp),
                "You counted the mistakes in the row too. Those are false negatives, which "
                "precision does not use.",
            ),
        ],
    )


@question("One-vs-rest: metrics for each class")
def one_class_in_a_picture(rng: Random) -> Numeric:
    labels, place = ["apple", "pear", "plum"], rng.randrange(3)
    counts = [[rng.randint(0, 12) for _ in labels] for _ in labels]
    for row in range(3):
        counts[row][row] = rng.randint(20, 60)
    fruit, tp = labels[place], counts[place][place]
    column = sum(row[place] for row in counts)
    return Numeric(
        f"A camera sorts fruit, and this is its confusion matrix. Take “{fruit}” as the positive "
        "class, and the rest as negative. How many false positives are there?",
        column - tp,
        f"The column for “{fruit}” holds every fruit that got that label, {column} in all. Take "
        f"away the true positives: {column} − {tp} = {column - tp}.",
        [
            (sum(counts[place]) - tp, "You used the row, which holds the false negatives."),
            (column, "You included the cell on the diagonal. Those predictions are right."),
        ],
        decimals=0,
        picture=Matrix("Actual", "Predicted", labels, counts),
    )


@question("Macro, weighted and micro averages")
def macro_recall_from_counts(rng: Random) -> Numeric:
    sizes = [rng.choice([200, 300, 400]), rng.choice([50, 100]), rng.choice([10, 20])]
    recalls = [rng.randint(88, 98) / 100, rng.randint(30, 42) / 50, rng.randint(1, 5) / 10]
    found = [round(size * recall) for size, recall in zip(sizes, recalls, strict=True)]
    rows = table(
        ["Actual class", "Messages", "Classified correctly"],
        *zip(["billing", "delivery", "legal"], sizes, found, strict=True),
    )
    return Numeric(
        f"A model sorts customers' messages into three classes.{rows}What is its macro-averaged "
        "recall?",
        mean(recalls),
        "Find each class's recall, and take their ordinary mean: "
        f"({' + '.join(f'{recall:.2f}' for recall in recalls)}) / 3 = {mean(recalls):.2f}. The "
        "small class counts as much as the large one.",
        [
            (
                sum(found) / sum(sizes),
                "That counts every message equally. It is the micro average, which for recall is "
                "also the weighted average.",
            ),
            (sum(recalls), "You added the recalls. Now divide by the number of classes."),
        ],
    )


@question("Regression metrics: MAE, MSE and RMSE")
def rmse_of_four_deliveries(rng: Random) -> Numeric:
    actual = rng.sample(range(20, 56), 4)
    residuals = [rng.randint(1, 4), -rng.randint(1, 4), rng.randint(-3, 3), rng.randint(6, 12)]
    rng.shuffle(residuals)
    predicted = [value - residual for value, residual in zip(actual, residuals, strict=True)]
    squares = [residual**2 for residual in residuals]
    mse = sum(squares) / 4
    rows = table(["Actual", "Predicted"], *zip(actual, predicted, strict=True))
    return Numeric(
        f"A model predicts the time of four deliveries, in minutes.{rows}What is its root mean "
        "squared error (RMSE), in minutes?",
        math.sqrt(mse),
        f"Square each residual and take the mean: ({' + '.join(map(str, squares))}) / 4 = "
        f"{mse:g}. The square root of that is {math.sqrt(mse):.2f}.",
        [
            (mse, "That is the MSE, in squared minutes. Now take its square root."),
            (
                mean(map(abs, residuals)),
                "That is the MAE. For the RMSE, take the mean of the squares before the root.",
            ),
            (math.sqrt(sum(squares)), "You took the root of the squares' sum, not of their mean."),
            (math.sqrt(sum(squares)) / 4, "You divided after taking the root. Divide first."),
        ],
    )


@question("Regression metrics: MAE, MSE and RMSE")
def mae_with_a_bug(rng: Random) -> Numeric:
    actual = [rng.randint(20, 40) for _ in range(4)]
    residuals = [rng.choice([-1, 1]) * rng.randint(1, 6) for _ in actual]
    predicted = [value - residual for value, residual in zip(actual, residuals, strict=True)]
    size, mae = abs(sum(residuals)), sum(map(abs, residuals)) / 4
    source = f"""
        import numpy as np

        actual    = np.array({actual})
        predicted = np.array({predicted})
        residuals = actual - predicted
        print(np.abs(residuals.mean()))
    """
    return Numeric(
        f"This code is meant to print the MAE, but it has a bug. What does it print?{code(source)}",
        size / 4,
        f"The residuals are `{residuals}`. The code takes their mean first, so errors of opposite "
        f"signs cancel, and it prints {size / 4:.2f}. The MAE is `np.abs(residuals).mean()`.",
        [
            (mae, "That is the true MAE. The code takes the mean *before* it removes the signs."),
            (size, "That is the size of the residuals' sum. The mean divides it by 4."),
        ],
    )


@question("R² and the residual plot")
def r_squared_from_two_rmses(rng: Random) -> Numeric:
    baseline = rng.randrange(100, 301, 10)
    model = round(baseline * rng.choice([rng.uniform(0.3, 0.85), rng.uniform(1.1, 1.35)]))
    r2 = 1 - (model / baseline) ** 2
    worse = model > baseline
    return Numeric(
        f"A model predicts monthly rents. On a test set, its RMSE is {model} euros. Predicting "
        f"that set's mean rent for every flat gives an RMSE of {baseline} euros. What is the "
        "model's R² on the test set?",
        r2,
        f"R² compares *squared* errors: 1 − {model}² / {baseline}² = {r2:.2f}.".replace("-", "−")
        + " It is negative because the model is worse than the baseline." * worse,
        [
            (1 - model / baseline, "You compared the RMSEs. Square them first, to get the MSEs."),
            (1 - r2, "That is the model's MSE divided by the baseline's. Subtract it from 1."),
            *([(-r2, "Despite its name, R² can be negative. Keep the sign.")] if worse else []),
        ],
    )


@question("R² and the residual plot")
def pattern_in_a_residual_plot(rng: Random) -> MultipleChoice:
    predicted = range(10, 70, 5)
    signs = [sign for _ in range(6) for sign in rng.sample([-1, 1], 2)]
    bend, growth = rng.choice([-1, 1]), rng.uniform(0.65, 0.75)
    curved, widening, raised, lowered = [], [], [], []
    for step, sign in enumerate(signs):
        noise = sign * rng.uniform(0.3, 1.2)
        curved.append(bend * (0.35 * (step - 5.5) ** 2 - 4.2) + noise)
        widening.append(sign * growth * (step + 0.5))
        raised.append(4 + 1.5 * noise)
        lowered.append(-4 + 1.5 * noise)
    patterns = {
        "The model misses a bend in the data": (curved, "follow a curve, and cross zero twice"),
        "The errors grow with the prediction": (widening, "spread out from left to right"),
        "The predictions are all too low": (raised, "all lie above zero"),
        "The predictions are all too high": (lowered, "all lie below zero"),
    }
    answer, *others = rng.sample(list(patterns), 4)
    residuals, look = patterns[answer]
    return MultipleChoice(
        "A residual is the actual value minus the predicted one. What does this residual plot say?",
        answer,
        f"A good model leaves an even band around zero. These residuals {look}. {answer}.",
        [(other, f"Then the residuals would {patterns[other][1]}.") for other in others],
        picture=Chart(
            Axis("Predicted value", range(0, 80, 10)),
            Axis("Residual", range(-9, 10, 3)),
            [[Series("dots", predicted, [round(residual, 1) for residual in residuals])]],
        ),
    )


@question("The silhouette: are clusters well separated?")
def silhouette_on_a_line(rng: Random) -> Numeric:
    first = rng.randint(18, 30)
    second = first + rng.randint(2, 6)
    age = second + rng.randint(2, 6)
    near = age + rng.randint(8, 16)
    far = near + rng.randint(3, 10)
    a, b = age - (first + second) / 2, (near + far) / 2 - age
    with_herself, nearest = a * 2 / 3, near - age
    return Numeric(
        f"Five customers are clustered by age alone. One cluster holds the ages {first}, {second} "
        f"and {age}. The other holds {near} and {far}. Distance is the difference in years. What "
        f"is the silhouette of the customer aged {age}?",
        (b - a) / b,
        f"The mean distance to the rest of her cluster is a = ({age - first} + {age - second}) / 2 "
        f"= {a:g}. To the other cluster it is b = ({nearest} + {far - age}) / 2 = {b:g}. Divide "
        f"b − a by the larger of the two: {b - a:g} / {b:g} = {(b - a) / b:.2f}.",
        [
            (
                (b - with_herself) / b,
                "You included the customer herself in her cluster's mean, or measured to its "
                "centre. Use only the distances to the others.",
            ),
            (
                (nearest - a) / max(nearest, a),
                "You used the nearest customer of the other cluster. Use the mean over all of it.",
            ),
            ((a - b) / b, "The sign is reversed. A row that fits its own cluster scores above 0."),
        ],
    )


@question("Macro, weighted and micro averages")
def macro_far_below_micro() -> MultipleChoice:
    return MultipleChoice(
        "A model names the bird in a recording, with one species for each recording. Over all "
        "twenty species, its micro F1 is 0.93 and its macro F1 is 0.55. What explains the gap?",
        "It does badly on several rare species",
        "Micro F1 counts every recording equally, so the common species decide it. Macro F1 counts "
        "every species equally, so poor results on rare ones pull it down.",
        [
            (
                "It does badly on the most common species",
                "Common species count for more in micro F1 than in macro F1. Doing badly on them "
                "would tend to put micro F1 below macro F1.",
            ),
            (
                "It makes more false positives than false negatives",
                "Each mistake is a false positive for one species and a false negative for "
                "another, so the two totals are equal.",
            ),
            (
                "It has overfitted its training set",
                "Both averages come from the same predictions. Their gap compares species, not "
                "the training set with the test set.",
            ),
        ],
    )


@question("R² and the residual plot")
def reading_a_residual_plot() -> MultipleChoice:
    return MultipleChoice(
        "A straight line predicts a crop's yield. You plot the residuals (actual − predicted) "
        "against the predictions. They are below zero at both ends, and above zero in the middle. "
        "Their mean is zero. What does the plot show?",
        "The line predicts too much at both ends, so try a curve",
        "A negative residual means that the prediction is above the actual value. The line is too "
        "high at both ends and too low in the middle, so the true relation bends.",
        [
            (
                "The line predicts too little at both ends, so try a curve",
                "Check the sign. If actual − predicted is negative, the prediction is too high.",
            ),
            (
                "The line fits well, because its errors cancel out",
                "A mean of zero can hide a pattern. A good fit is level around zero everywhere.",
            ),
            (
                "The line is too steep, so try a smaller slope",
                "A wrong slope gives residuals of opposite signs at the two ends.",
            ),
        ],
    )


@question("The adjusted Rand index: do clusters match the labels?")
def clusters_with_other_numbers() -> MultipleChoice:
    return MultipleChoice(
        "Six documents have the true topics 0, 0, 1, 1, 2, 2. A clustering gives them the cluster "
        "numbers 2, 2, 0, 0, 1, 1, in the same order. What is the adjusted Rand index?",
        "1, because the same documents are grouped together",
        "The index asks, for each pair of documents, whether they are together or apart. The "
        "topics and the clusters agree about every pair. A cluster's number is only a name.",
        [
            (
                "0, because no number matches its topic",
                "That is the accuracy, which treats the cluster numbers as if they had a meaning.",
            ),
            (
                "−1, because every document is placed wrongly",
                "A negative index means that fewer pairs agree than by chance. Here all agree.",
            ),
            (
                "Unknown, because the distances are not given",
                "The silhouette needs distances. This index needs only the two groupings.",
            ),
        ],
    )

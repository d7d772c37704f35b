"""Questions on features, models and algorithms."""

import math
from random import Random

from mlbasics.practice.pictures import Axis, Chart, Series
from mlbasics.practice.questions import MultipleChoice, Numeric, code, question, table


@question("A first model: linear regression")
def squared_error_of_a_line(rng: Random) -> Numeric:
    slope, intercept = rng.randint(2, 5), rng.randint(8, 15)
    distances = sorted(rng.sample(range(2, 11), 3))
    errors = rng.sample([rng.randint(2, 6), -rng.randint(2, 5), rng.randint(1, 4)], 3)
    predicted = [slope * distance + intercept for distance in distances]
    actual = [time + error for time, error in zip(predicted, errors, strict=True)]
    trips = table(["Distance (km)", "Actual time (minutes)"], *zip(distances, actual, strict=True))
    squares = [error**2 for error in errors]
    signed = ", ".join(map(str, errors)).replace("-", "−")
    return Numeric(
        f"A line predicts the time of a delivery: minutes = {slope} × distance + {intercept}."
        f"{trips}What is the line's total squared error (the sum of its squared residuals) on "
        "these deliveries?",
        sum(squares),
        f"The line predicts {predicted[0]}, {predicted[1]} and {predicted[2]}. Actual minus "
        f"predicted gives the residuals: {signed}. Their squares add up to "
        f"{' + '.join(map(str, squares))} = {sum(squares)}.",
        [
            (
                sum(errors) ** 2,
                "You squared the sum of the residuals. Square first, so that they cannot cancel.",
            ),
            (sum(map(abs, errors)), "You dropped the signs, but did not square the residuals."),
            (
                sum((error + intercept) ** 2 for error in errors),
                f"Your predictions leave out the intercept, {intercept}.",
            ),
        ],
        decimals=0,
    )


@question("A first model: linear regression")
def squared_error_in_a_picture(rng: Random) -> Numeric:
    xs, start, slope = [1, 2, 3, 4], rng.randint(3, 4), rng.choice([-1, 1])
    predicted = [start + step for step in range(4)][::slope]
    errors = [rng.choice([-3, -2, -1, 1, 2, 3]) for _ in xs]
    actual = [value + error for value, error in zip(predicted, errors, strict=True)]
    total = sum(error**2 for error in errors)
    squares = " + ".join(f"{abs(error)}²" for error in errors)
    return Numeric(
        "The chart shows four observations, and a model's line. What is the total squared error "
        "of the line?",
        total,
        f"An error is the distance from an observation straight up or down to the line. Square "
        f"each one, and add: {squares} = {total}.",
        [
            (sum(map(abs, errors)), "You added the distances. Square each one first."),
            (sum(errors) ** 2, "You added the errors and then squared, so some of them cancelled."),
        ],
        decimals=0,
        picture=Chart(
            Axis("Feature", range(6)),
            Axis("Target", range(11)),
            [
                [
                    Series("crosses", xs, actual, "Observed"),
                    Series("solid line", xs, predicted, "Model"),
                ]
            ],
        ),
    )


@question("Mean, variance and standard deviation")
def sample_standard_deviation(rng: Random) -> Numeric:
    mean, gaps = rng.randint(15, 40), [rng.randint(2, 6), -rng.randint(2, 6), rng.randint(-3, 3)]
    gaps = rng.sample([*gaps, -sum(gaps)], 4)
    waits, squares = [mean + gap for gap in gaps], [gap**2 for gap in gaps]
    variance = sum(squares) / 3
    return Numeric(
        f"Four patients waited {waits[0]}, {waits[1]}, {waits[2]} and {waits[3]} minutes. What is "
        "the sample standard deviation? Divide by one less than the count.",
        math.sqrt(variance),
        f"The mean is {mean}. The squared distances from it add up to "
        f"{' + '.join(map(str, squares))} = {sum(squares)}. The sample variance is {sum(squares)} "
        f"/ 3, and its square root is {math.sqrt(variance):.2f} minutes.",
        [
            (variance, "That is the variance, in squared minutes. Now take its square root."),
            (
                math.sqrt(sum(squares) / 4),
                "You divided by the count, as NumPy does unless you give it `ddof=1`.",
            ),
            (
                sum(map(abs, gaps)) / 3,
                "You added the distances from the mean without squaring them. Square them first, "
                "and take the square root last.",
            ),
        ],
    )


@question("Mean, variance and standard deviation")
def spread_in_a_loop(rng: Random) -> Numeric:
    mean, gaps = rng.randint(10, 30), [rng.randint(-3, 3) for _ in range(3)]
    gaps.append(-sum(gaps))
    total = sum(gap**2 for gap in gaps)
    source = f"""
        values = {[mean + gap for gap in gaps]}
        mean = sum(values) / len(values)
        total = 0
        for value in values:
            total = total + (value - mean) ** 2
        print(total / (len(values) - 1))
    """
    return Numeric(
        f"What does this code print?{code(source)}",
        total / 3,
        f"The mean is {mean}. The loop adds up the squared distances from it, which gives {total}. "
        f"The last line prints the sample variance: {total} / 3 = {total / 3:.2f}.",
        [
            (total / 4, "You divided by the count. The last line divides by one less."),
            ((total / 3) ** 0.5, "That is the standard deviation. The code takes no square root."),
            (gaps[-1] ** 2 / 3, "You used only the last value. Each round adds to `total`."),
        ],
    )


@question("A second model: Gaussian naive Bayes")
def weighing_the_evidence(rng: Random) -> Numeric:
    share = rng.choice([10, 20, 25, 30, 40]) / 100
    faulty = [rng.randint(4, 9) / 20 for _ in range(2)]
    working = [rng.randint(1, 4) / 20 for _ in range(2)]
    heights = table(
        ["Class", "Prior", "Density for noise", "Density for temperature"],
        ["faulty", *(f"{number:.2f}" for number in [share, *faulty])],
        ["working", *(f"{number:.2f}" for number in [1 - share, *working])],
    )
    for_faulty, for_working = share * math.prod(faulty), (1 - share) * math.prod(working)
    ratio = for_faulty / for_working
    return Numeric(
        "Gaussian naive Bayes classifies pumps by their noise and their temperature. A class's "
        "prior is its share of the training set. A density is the height of the class's normal "
        f"curve at one new pump's measurement.{heights}The model combines each class's three "
        "numbers into one score, and predicts the class with the larger score. What is the score "
        "for “faulty”, divided by the score for “working”?",
        ratio,
        f"Multiply along each row. “Faulty” gets {share:.2f} × {faulty[0]:.2f} × {faulty[1]:.2f} "
        f"= {for_faulty:g}, and “working” gets {1 - share:.2f} × {working[0]:.2f} × "
        f"{working[1]:.2f} = {for_working:g}. The first divided by the second is {ratio:.2f}.",
        [
            (
                math.prod(faulty) / math.prod(working),
                "You left out the priors. A rarer class needs stronger evidence.",
            ),
            (
                share * sum(faulty) / ((1 - share) * sum(working)),
                "You added the two densities. Naive Bayes multiplies them.",
            ),
            (1 / ratio, "That is the score for “working” divided by the score for “faulty”."),
        ],
    )


@question("A second model: Gaussian naive Bayes")
def size_of_a_naive_bayes_model(rng: Random) -> Numeric:
    rows, features, classes = 100 * rng.randint(5, 40), rng.randint(5, 20), rng.randint(3, 6)
    return Numeric(
        f"Gaussian naive Bayes is fitted to {rows:,} recordings of birds. Each recording has "
        f"{features} features, and belongs to one of {classes} species. How many means and "
        "variances does the model keep, in total?",
        2 * features * classes,
        f"It keeps one mean and one variance for each feature in each class: 2 × {features} × "
        f"{classes} = {2 * features * classes}. More recordings would not make it larger.",
        [
            (
                2 * features,
                "That gives all the species the same curves, so they could not be told apart.",
            ),
            (features * classes, "That counts the curves. Each needs a mean *and* a variance."),
            (
                rows * features,
                "That counts the values in the training set. The model keeps only a summary.",
            ),
            (2 * classes, "A species has a separate mean and variance for every feature."),
        ],
        decimals=0,
    )


@question("Training accuracy and test accuracy")
def accuracy_of_a_memoriser(rng: Random) -> Numeric:
    stored, rows = 100 * rng.randint(6, 12), rng.choice([200, 250, 300, 400])
    spam = rng.randint(25, 90)
    accuracy = (rows - spam) / rows
    return Numeric(
        f"A spam filter stores its {stored:,} training emails with their labels, and gets all of "
        "them right. For any other email, it answers “not spam”. The test set has "
        f"{rows} new emails, of which {spam} are spam. What is the filter's test accuracy?",
        accuracy,
        f"It answers “not spam” for every test email, and that is right for {rows - spam} of "
        f"them: {rows - spam} / {rows} = {accuracy:.2f}. Yet it finds no spam at all.",
        [
            (1, "That is its training accuracy, which says nothing about new emails here."),
            (0, "It finds no spam, but it is right about every email that is not spam."),
            (spam / rows, "That is the share that it gets wrong."),
            (
                (stored + rows - spam) / (stored + rows),
                "You counted the training emails too. Test accuracy uses only the test set.",
            ),
        ],
    )


@question("Observations, features and the target")
def a_feature_that_comes_too_late() -> MultipleChoice:
    return MultipleChoice(
        "At the moment when a parcel is sent, a model must predict whether it will arrive late. "
        "The table of past parcels has these four columns. Which must you leave out of the "
        "features?",
        "The number of hours inside vans",
        "You must have a feature at the moment when you predict. The hours in vans may explain "
        "past delays very well, but nobody knows them when the parcel is sent.",
        [
            (
                "The name of the destination town",
                "A feature need not be a number. The town is known when the parcel is sent.",
            ),
            (
                "The weekday when it was sent",
                "The day is known from the start, and some days may be busier than others.",
            ),
            (
                "The weight of the parcel",
                "The weight may be weak evidence, but you know it from the start and may use it.",
            ),
        ],
    )


@question("A first model: linear regression")
def which_task_is_regression() -> MultipleChoice:
    return MultipleChoice(
        "Which of these tasks is regression?",
        "Predicting a flat's monthly rent from its district and its type of heating",
        "The target decides, and not the features. A rent is an amount, so predicting it is "
        "regression, even when every feature is a word.",
        [
            (
                "Predicting a letter's postcode from a photograph of the envelope",
                "A postcode may be written in digits, but it names a place and is not an amount. "
                "This is classification.",
            ),
            (
                "Predicting whether a pump will fail from its heat and its pressure",
                "The features are numbers, but the target is yes or no: binary classification.",
            ),
            (
                "Predicting a tree's species from its height and the width of its trunk",
                "The target is one of several classes, so this is multi-class classification.",
            ),
        ],
    )


@question("An algorithm makes the model")
def same_code_on_different_data() -> MultipleChoice:
    return MultipleChoice(
        "Two shops run the same code, `LinearRegression().fit(X, y)`. Each uses its own sales, "
        "and they get different slopes. Here a *model* means the fitted result that makes "
        "predictions. What do the shops share?",
        "The algorithm, but not the model",
        "The algorithm is the procedure that finds the best line, and both shops ran it. The "
        "model is the line that it found, which depends on the data.",
        [
            (
                "The model, but not the algorithm",
                "That swaps the words. The procedure is the algorithm. Its result is the model.",
            ),
            (
                "Both the model and the algorithm",
                "The slopes are part of the model. Different slopes give different predictions.",
            ),
            (
                "Neither the model nor the algorithm",
                "New data changes what the procedure finds, but not the procedure itself.",
            ),
        ],
    )

"""Questions on overfitting, underfitting, regularisation and tuning."""

from random import Random
from statistics import fmean, pstdev

from mlbasics.practice.pictures import Axis, Chart, Series
from mlbasics.practice.questions import MultipleChoice, Numeric, code, question, table


@question("Model complexity: the degree of a polynomial")
def depth_from_a_validation_curve(rng: Random) -> Numeric:
    start, step, best = rng.randint(1, 3), rng.randint(2, 3), rng.randint(1, 4)
    depths = [start + step * place for place in range(6)]
    validation = [rng.randint(50, 70)]
    for _ in range(best):
        validation.insert(0, validation[0] + rng.randint(9, 15))
    while len(validation) < len(depths):
        validation.append(validation[-1] + rng.randint(7, 12))
    training = [validation[0] - rng.randint(1, 3)]
    for place in range(1, len(depths)):
        gain = validation[place - 1] - validation[place]
        training.append(training[-1] - max(gain, 0) - rng.randint(3, 7))
    rows = zip(depths, training, validation, strict=True)
    return Numeric(
        "Decision trees of six depths predict a building's use of energy. The table gives each "
        "one's mean squared error (MSE). The validation set is large."
        f"{table(['Depth', 'Training MSE', 'Validation MSE'], *rows)}Which depth should you choose "
        "for predicting new rows?",
        depths[best],
        f"The validation MSE estimates the error on new rows. It is lowest, {validation[best]}, at "
        f"depth {depths[best]}. Shallower trees underfit, and deeper ones overfit.",
        [
            (depths[-1], "That tree has the lowest training error, because it fits the noise too."),
            (depths[0], "That tree has the smallest gap, but it does badly on both sets of rows."),
        ],
        decimals=0,
    )


@question("Model complexity: the degree of a polynomial")
def degree_in_a_picture(rng: Random) -> Numeric:
    degrees, best, lowest = range(1, 10), rng.randint(3, 7), rng.randint(14, 20)
    left, right = rng.choice([2, 2.5, 3]), rng.choice([2, 2.5, 3])
    training, validation = [], []
    for degree in degrees:
        if degree < best:
            validation.append(lowest + left * (best - degree))
            training.append(validation[-1] - 2 - degree / 2)
        else:
            validation.append(lowest + right * (degree - best))
            training.append(lowest - 2 - best / 2 - (degree - best))
    return Numeric(
        "The chart shows the errors of nine polynomials. Which degree generalises best?",
        best,
        f"To generalise is to do well on new rows. The validation error is lowest at degree "
        f"{best}. Simpler curves underfit, and more complex ones overfit.",
        [
            (9, "That has the lowest training error, which falls even when the model overfits."),
            (1, "That has the smallest gap, but both errors are high, so it underfits."),
        ],
        decimals=0,
        picture=Chart(
            Axis("Degree", degrees),
            Axis("Mean squared error", range(0, 41, 5)),
            [
                [
                    Series("solid line", degrees, training, "Training"),
                    Series("dashed line", degrees, validation, "Validation"),
                ]
            ],
        ),
    )


@question("Bias and variance")
def bias_of_four_fits(rng: Random) -> Numeric:
    truth = rng.randint(40, 80)
    errors = rng.sample([-rng.randint(1, 4), *rng.sample(range(2, 13), 3)], 4)
    sign = rng.choice([-1, 1])
    fits = [truth + sign * error for error in errors]
    bias = fmean(fits) - truth
    return Numeric(
        f"In a simulation, the true travel time for one route is {truth} minutes. You fit the same "
        "kind of model to four separate training sets. For that route, the fits predict "
        f"{', '.join(map(str, fits[:3]))} and {fits[3]} minutes. Estimate the model's bias there, "
        "in minutes. Count a bias towards high predictions as positive, and do not square it.",
        bias,
        f"Bias is how far the average fit lies from the truth. The average is {fmean(fits):.2f}, "
        f"so the bias is {fmean(fits):.2f} − {truth} = {bias:.2f}.".replace("-", "−"),
        [
            (
                fmean(map(abs, errors)),
                "That is the average size of the errors. In the bias, high and low errors cancel.",
            ),
            (
                pstdev(fits),
                "That is the standard deviation of the fits. It describes variance, not bias.",
            ),
            (-bias, "The sign is reversed. Subtract the truth from the average prediction."),
        ],
    )


@question("Learning curves: would more rows help?")
def room_above_the_noise(rng: Random) -> Numeric:
    sd, room = rng.randint(3, 8), rng.randint(5, 30)
    error = sd**2 + room
    return Numeric(
        "A model predicts the readings of a pressure sensor. Each reading is the true pressure "
        f"plus independent noise, with a mean of zero and a standard deviation of {sd}. On a very "
        f"large test set, the model's mean squared error (MSE) is {error}. By how much, at most, "
        "could more rows and a better model lower that MSE?",
        room,
        f"No model can predict the noise. It adds its variance, {sd} × {sd} = {sd**2}, to the MSE. "
        f"That is the irreducible error, so the most to gain is {error} − {sd**2} = {room}.",
        [
            (error, "An MSE of zero would need a model that predicts the noise in new readings."),
            (error - sd, "The MSE is in squared units, so square the standard deviation first."),
            (sd**2, "That is the irreducible error: the part that must remain."),
        ],
        decimals=0,
    )


@question("Learning curves: would more rows help?")
def learning_curve_that_overfits(rng: Random) -> MultipleChoice:
    rows, low, high = [100, 200, 300, 400], rng.randint(6, 10), rng.randint(24, 30)
    curves = {  # the training errors, and the validation errors
        "overfits": ([1, 2, 2, 3], [high + 9, high + 3, high - 1, high - 4]),
        "underfits": (
            [high - 4, high - 2, high - 1, high - 1],
            [high + 6, high + 3, high + 1, high + 1],
        ),
        "good": ([low - 4, low - 2, low - 1, low - 1], [low + 6, low + 3, low + 1, low + 1]),
        "cured": ([1, 3, low - 2, low - 1], [high + 8, high - 6, low + 4, low + 1]),
    }
    looks = {
        "overfits": "ends with a low training error and a large gap, so that model overfits.",
        "underfits": "has curves that meet at a high error, so that model underfits.",
        "good": "has a low error and a small gap, so that model fits well.",
        "cured": "starts with a large gap, but by 400 rows both errors are low and close.",
    }
    order, asked = rng.sample(list(curves), 4), rng.choice(["overfits", "underfits"])
    panel = {kind: f"Panel {number}" for number, kind in enumerate(order, 1)}
    panels = []
    for kind in order:
        training, validation = curves[kind]
        panels.append(
            [
                Series("solid line", rows, training, "Training"),
                Series("dashed line", rows, validation, "Validation"),
            ]
        )
    return MultipleChoice(
        f"These are the learning curves of four models on the same task. Which model {asked} when "
        "it has all 400 rows?",
        panel[asked],
        f"{panel[asked]} {looks[asked]}",
        [(panel[kind], f"{panel[kind]} {looks[kind]}") for kind in order if kind != asked],
        picture=Chart(Axis("Training rows", rows), Axis("Error", range(0, 41, 10)), panels),
    )


@question("Regularisation: a penalty for large weights")
def total_that_ridge_minimises(rng: Random) -> Numeric:
    up, down, intercept = rng.randint(2, 7), rng.randint(2, 6), rng.randint(3, 12)
    errors, alpha = rng.randint(80, 400), rng.choice([2, 3, 5, 10])
    squares = up**2 + down**2
    total = errors + alpha * squares
    return Numeric(
        f"A linear model has the weights {up} and −{down}, and an intercept of {intercept}. Its "
        f"sum of squared errors on the training set is {errors}. Ridge regression minimises that "
        "sum plus a penalty. Follow scikit-learn's `Ridge`, which does not divide either part by "
        f"anything. With alpha = {alpha}, what is the sum plus the penalty for this model?",
        total,
        f"The penalty is alpha times the sum of the squared weights: {alpha} × ({up**2} + "
        f"{down**2}) = {alpha * squares}. The total is {errors} + {alpha * squares} = {total}.",
        [
            (
                total + alpha * intercept**2,
                "The intercept has no penalty. It moves the predictions up or down, and no more.",
            ),
            (
                errors + alpha * (up + down),
                "You added the sizes of the weights, as the lasso does. Ridge squares them.",
            ),
            (
                errors + alpha * (up - down) ** 2,
                "Square each weight before adding. Otherwise large weights could cancel.",
            ),
            (errors + squares, "Multiply the squared weights by alpha, the penalty's strength."),
        ],
        decimals=0,
    )


@question("Tune by cross-validation, then test once")
def fits_in_a_grid_search(rng: Random) -> Numeric:
    depths, leaves, k = rng.randint(3, 10), rng.randint(2, 8), rng.choice([3, 4, 5, 10])
    fits = depths * leaves * k + 1
    return Numeric(
        f"A grid search tunes a decision tree. The grid has {depths} values for the depth and "
        f"{leaves} for the smallest size of a leaf. The search uses cross-validation with {k} "
        "folds, and then refits the winner on the whole training set. How many trees are fitted "
        "in all?",
        fits,
        f"There are {depths} × {leaves} = {depths * leaves} combinations. Each is fitted once in "
        f"each round, and the winner once more: {depths * leaves} × {k} + 1 = {fits}.",
        [
            (
                (depths + leaves) * k + 1,
                "A grid tries every combination, so multiply the numbers of values.",
            ),
            (depths * leaves + 1, "Each combination needs a new fit for every fold."),
            (fits - 1, "That is the cross-validation alone. The winner is then fitted once more."),
            (fits - 1 + k, "The refit uses the whole training set, so it is a single fit."),
        ],
        decimals=0,
    )


@question("Tune by cross-validation, then test once")
def search_with_a_bug(rng: Random) -> Numeric:
    degrees = sorted(rng.sample(range(1, 13), 5))
    second, third, fourth, first, fifth = sorted(rng.sample(range(10, 40), 5))
    errors = [first, *rng.sample([second, third], 2), fourth, fifth]
    source = f"""
        degrees = {degrees}
        validation_errors = {errors}
        best_degree, best_error = degrees[0], validation_errors[0]
        for degree, error in zip(degrees, validation_errors):
            if error < best_error:
                best_degree = degree
        print(best_degree)
    """
    return Numeric(
        f"This search for the best degree has a bug. What does it print?{code(source)}",
        degrees[3],
        f"The loop never changes `best_error`, which stays at {first}. So it keeps the *last* "
        f"degree whose error is below {first}, and prints {degrees[3]}.",
        [
            (
                degrees[errors.index(second)],
                "That is the best degree. But does `best_error` change?",
            ),
            (degrees[4], f"That degree's error is above {first}, so the `if` passes over it."),
            (degrees[0], "That is only the starting value. The loop replaces it."),
        ],
        decimals=0,
    )


@question("Too simple and too complex")
def remedy_for_a_large_gap() -> MultipleChoice:
    return MultipleChoice(
        "A polynomial of degree 9 predicts crop yield from rainfall. It was fitted to 15 fields, "
        "with a mean squared error of 0.2. On validation fields from the same region, its mean "
        "squared error is 31. What is the best diagnosis and remedy?",
        "It overfits, so lower the degree",
        "A tiny training error with a large validation error is overfitting. With ten numbers to "
        "adjust for 15 rows, the curve follows the noise. A simpler curve has less room to do so.",
        [
            (
                "It underfits, so raise the degree",
                "A model that underfits does badly on its training rows too.",
            ),
            (
                "It overfits, so train it on fewer fields",
                "Fewer rows are easier to memorise, so the overfitting would get worse.",
            ),
            (
                "It underfits, so add more features",
                "The training rows are already fitted closely. More features would fit more noise.",
            ),
        ],
    )


@question("Learning curves: would more rows help?")
def curves_that_have_met() -> MultipleChoice:
    return MultipleChoice(
        "A linear model predicts taxi fares. From 5,000 training rows to 50,000, its training and "
        "validation errors stay flat and almost equal. Both are too high to be useful. What is "
        "the most promising next step?",
        "Try a more flexible model, such as a forest",
        "With no gap, there is almost no overfitting to remove. The error is bias or noise. A more "
        "flexible model or better features will show whether it can fall.",
        [
            (
                "Collect ten times as many training rows",
                "More rows close a gap between the errors. Here the gap has already closed.",
            ),
            (
                "Give the weights a much stronger penalty",
                "Regularisation lowers variance, and this model has little variance to lose.",
            ),
            (
                "Remove features, to make the model simpler",
                "That is a remedy for overfitting, which would show as a gap.",
            ),
        ],
    )


@question("Regularisation: a penalty for large weights")
def a_far_stronger_penalty() -> MultipleChoice:
    return MultipleChoice(
        "You fit ridge regression to standardised features. You then make alpha, the strength of "
        "the penalty, 100 times larger, and fit again. Here *variance* means how much the "
        "predictions change from one training set to another. What should you expect?",
        "Higher training error, and lower variance",
        "The penalty pulls the weights towards zero, away from the best fit to the training rows. "
        "So the training error rises, and the model depends less on which rows it was given.",
        [
            (
                "Lower training error, and lower variance",
                "A penalty can lower the *validation* error. It does not lower the training error.",
            ),
            (
                "Lower training error, and higher variance",
                "That is a weaker penalty. A larger `C` in logistic regression would do this.",
            ),
            (
                "Higher training error, and higher variance",
                "The variance falls, because every training set now gives weights nearer to zero.",
            ),
        ],
    )

"""Questions on cross-validation."""

from random import Random
from statistics import fmean

from mlbasics.practice.pictures import Axis, Chart, Series
from mlbasics.practice.questions import MultipleChoice, Numeric, code, question, table


@question("k folds, k fits, one mean")
def three_folds_by_hand(rng: Random) -> Numeric:
    times = rng.sample(range(10, 50, 2), 6)
    folds = [times[:2], times[2:4], times[4:]]
    predictions = [(sum(times) - sum(fold)) / 4 for fold in folds]

    def errors(guesses: list[float]) -> list[float]:
        pairs = zip(folds, guesses, strict=True)
        return [fmean(abs(time - guess) for time in fold) for fold, guess in pairs]

    scores = errors(predictions)
    rows = [[name, f"{a} and {b}"] for name, (a, b) in zip("ABC", folds, strict=True)]
    return Numeric(
        "A simple model predicts the mean of its training rows. Six delivery times are cut into "
        f"three folds.{table(['Fold', 'Times (minutes)'], *rows)}The metric is the mean absolute "
        "error: the average size of the errors, ignoring their signs. What is the model's "
        "cross-validated score?",
        fmean(scores),
        "Each fold is predicted by the mean of the other four times: "
        f"{', '.join(f'{guess:g}' for guess in predictions)}. The folds' scores are "
        f"{', '.join(f'{score:g}' for score in scores)}, and their mean is {fmean(scores):.1f}.",
        [
            (
                fmean(errors([fmean(times)] * 3)),
                "You predicted the mean of all six times, so each fold helped to train its model.",
            ),
            (
                fmean(errors([fmean(fold) for fold in folds])),
                "You trained on the fold that you scored. Train on the other two.",
            ),
            (min(scores), "That is the best fold alone. Average all three."),
        ],
        decimals=1,
    )


@question("k folds, k fits, one mean")
def fold_scores_in_a_picture(rng: Random) -> Numeric:
    folds = range(1, 6)
    percents = [rng.randrange(60, 100, 5) for _ in folds]
    mean = sum(percents) / 500
    terms = " + ".join(f"{percent / 100:.2f}" for percent in percents)
    training = [rng.choice([0.95, 1]) if percent < 95 else 1 for percent in percents]
    return Numeric(
        "The chart shows the five rounds of a cross-validation. In each round, the model was "
        "scored on its training rows, and on its validation fold. What is the "
        "cross-validated accuracy?",
        mean,
        f"It is the mean of the scores on the validation folds: ({terms}) / 5 = {mean:.2f}.",
        [
            (max(percents) / 100, "That is the best fold, which was only the luckiest one."),
            (sum(training) / 5, "You used the scores on rows that the model was fitted on."),
        ],
        picture=Chart(
            Axis("Round", folds),
            Axis("Accuracy", [percent / 100 for percent in range(55, 101, 5)]),
            [
                [
                    Series("dots", folds, training, "Training rows"),
                    Series(
                        "crosses", folds, [percent / 100 for percent in percents], "Validation fold"
                    ),
                ]
            ],
        ),
    )


@question("How many folds?")
def rows_behind_each_fit(rng: Random) -> Numeric:
    k, fold, test = rng.choice([4, 5, 8, 10]), 10 * rng.randint(25, 50), 40 * rng.randint(4, 10)
    rest = k * fold
    return Numeric(
        f"You have {rest + test:,} labelled emails, and set aside {test} as the test set. You then "
        f"compare models by cross-validation with {k} folds. On how many emails is a model "
        "trained in each round?",
        rest - fold,
        f"The folds are cut from the other {rest:,} emails, so each holds {fold}. A round trains "
        f"on all the folds but one: {k - 1} × {fold} = {rest - fold:,}.",
        [
            (fold, "That is one fold. It validates, and all the others train."),
            (rest, "That includes the validation fold, which the model must not see."),
            (
                (rest + test) * (k - 1) // k,
                "You cut the folds from all the emails. The test set stays out of them.",
            ),
        ],
        decimals=0,
    )


@question("Sorted data: a good model scores zero")
def best_score_on_a_sorted_table(rng: Random) -> Numeric:
    k, fold = rng.choice([4, 5]), 10 * rng.randint(6, 15)
    plums = rng.randint(fold // 5, 4 * fold // 5)
    pears = fold + rng.randint(10, 50)
    apples, best = k * fold - pears - plums, (fold - plums) / fold
    return Numeric(
        f"A table of fruit is sorted by class: first {apples} apples, then {pears} pears, then "
        f"{plums} plums. You cross-validate a classifier with {k} equal folds, cut in order, with "
        "no shuffling or stratifying. What is the highest accuracy that it could get on the last "
        "fold?",
        best,
        f"The last fold holds {fold} rows: {fold - plums} pears and all {plums} plums. The model "
        "has trained on pears but on no plum, so it cannot predict plum. At best it scores "
        f"{fold - plums} / {fold} = {best:.2f}.",
        [
            (1, "A classifier cannot predict a class that was missing from its training rows."),
            (0, "Only the plums are new to the model. The last fold holds pears too."),
            (plums / fold, "That is the share of the fold that the model must get wrong."),
            (1 - plums / (k * fold), "You divided by the whole table. Score the last fold alone."),
        ],
    )


@question("Sorted data: a good model scores zero")
def positives_in_the_last_round(rng: Random) -> Numeric:
    folds, size = rng.randint(3, 5), rng.randrange(20, 70, 10)
    positives = size + rng.randint(1, 15)
    source = f"""
        import numpy as np
        from sklearn.model_selection import KFold

        y = np.array([0] * {folds * size - positives} + [1] * {positives})
        for training, validation in KFold(n_splits={folds}).split(y):
            positives = y[training].sum()
        print(positives)
    """
    return Numeric(
        f"Here `y` holds all its zeros first, and then its ones. What does this code print?"
        f"{code(source)}",
        positives - size,
        f"`print` comes after the loop, so it shows the last round. `KFold` does not shuffle, so "
        f"that round validates on the last {size} rows, which are all ones. The training rows keep "
        f"{positives} − {size} = {positives - size}.",
        [
            (positives, "That is the first round. Each round replaces `positives`."),
            (size, "Those ones are in the validation fold, not in the training rows."),
            (
                round(positives * (folds - 1) / folds),
                "That would need the ones to be spread evenly. These rows are sorted.",
            ),
        ],
        decimals=0,
    )


@question("Grouped and time-ordered folds")
def most_folds_with_a_positive(rng: Random) -> Numeric:
    patients, each, ill = rng.randint(40, 120), rng.randint(3, 8), rng.randint(4, 12)
    return Numeric(
        f"You have {each} scans from each of {patients} patients. Of these people, {ill} are ill, "
        "and all their scans are positive. The other scans are negative. You will cross-validate a "
        "model for use on new patients. Every validation fold must hold a positive scan, so that "
        "you can calculate its recall. What is the largest number of folds that you can use "
        "without leakage?",
        ill,
        "For new patients, all the scans of one patient must stay in one fold. So each fold needs "
        f"an ill patient of its own, and there can be at most {ill} folds.",
        [
            (
                ill * each,
                "That is one fold for each positive scan. A patient's scans would then be on both "
                "sides, which is group leakage.",
            ),
            (patients, "With a fold for each patient, most folds would hold no positive scan."),
            (each, "One scan of each patient in each fold puts every patient on both sides."),
        ],
        decimals=0,
    )


@question("Leakage before the folds: noise looks perfect")
def imputing_inside_a_round(rng: Random) -> Numeric:
    means, place = rng.sample(range(34, 52), 4), rng.randrange(4)
    others = means[:place] + means[place + 1 :]
    name = "ABCD"[place]
    return Numeric(
        "A pipeline imputes missing ages with the mean, and then fits a model. You cross-validate "
        "the whole pipeline on four folds. Each fold has the same number of known ages."
        f"{table(['Fold', *'ABCD'], ['Mean of the known ages', *means])}In one round, fold "
        f"{name} is the validation fold. What value replaces a missing age in that fold?",
        fmean(others),
        "The imputer is fitted again in each round, on the training folds alone: "
        f"({' + '.join(map(str, others))}) / 3 = {fmean(others):.1f}.",
        [
            (
                fmean(means),
                "That is the mean of all four folds, as if you had imputed before cutting them. "
                "The validation rows would then influence training.",
            ),
            (means[place], "That is the validation fold's own mean. Nothing is fitted on it."),
        ],
        decimals=1,
    )


@question("The spread of the folds is not the uncertainty of the mean")
def wider_spread_with_more_folds() -> MultipleChoice:
    return MultipleChoice(
        "You cross-validate one model on 300 shuffled rows. With 5 folds, the accuracies run from "
        "0.80 to 0.88. With 30 folds, they run from 0.60 to 1.00. The mean is 0.84 both times. "
        "What best explains the wider range?",
        "Each score now comes from fewer validation rows",
        "With 30 folds, a fold holds 10 rows, so one mistake moves its score by 0.10. The mean "
        "still comes from all 300 rows. The range of the folds is not a confidence interval.",
        [
            (
                "Each model is now fitted to fewer training rows",
                "Each learns from more: 290 rows in place of 240.",
            ),
            (
                "The mean accuracy is now much less certain than before",
                "The single scores are noisier, but there are more of them to average.",
            ),
            (
                "The model now overfits, as it is fitted more times",
                "Each round starts with a new model, so the fits do not add up.",
            ),
        ],
    )


@question("Leakage before the folds: noise looks perfect")
def genes_chosen_from_all_rows() -> MultipleChoice:
    return MultipleChoice(
        "A team measures 20,000 genes in 60 patients. Using all the patients, it picks the 30 "
        "genes that best match the diagnosis. A classifier on those genes then gets a "
        "cross-validated accuracy of 0.97. What would give a trustworthy score?",
        "Picking the genes again in each round, from its training rows",
        "Among so many genes, some match the labels by chance. The validation rows helped to pick "
        "them, so the score is too high. Put the selection inside the cross-validated pipeline.",
        [
            (
                "Repeating the cross-validation with many different shuffles",
                "The same genes are used in every repeat. Averaging does not remove a leak.",
            ),
            (
                "Keeping those genes, and testing on 15 of the 60 patients",
                "Those 15 patients also helped to pick the genes, so the leak remains.",
            ),
            (
                "Stratifying the folds, so that each has the same mix of diagnoses",
                "That balances the classes. The leak happened before the folds were cut.",
            ),
        ],
    )


@question("Which model do you keep?")
def after_the_folds() -> MultipleChoice:
    return MultipleChoice(
        "You set aside part of a table as the test set. On the other rows, five-fold "
        "cross-validation shows that a random forest is your best method. You now want one model, "
        "and an honest score for it. What is the usual next step?",
        "Fit a new forest on all five folds, then score it on the test set",
        "Cross-validation scores a method, and its five models have then done their job. Fit that "
        "method on all the rows outside the test set, and test it once.",
        [
            (
                "Keep the forest from the best round, and report that round's score",
                "That round probably had the easiest validation rows, so its score is too high.",
            ),
            (
                "Score all five forests on the test set, then keep the best of them",
                "Choosing with the test set turns it into a validation set. The best of five "
                "scores includes good luck, so it tends to be too high.",
            ),
            (
                "Fit a new forest on the whole table, then score it on the test set",
                "The whole table includes the test rows, so the model would have seen the answers.",
            ),
        ],
    )

"""Questions on the whole method, and on reading a result."""

from itertools import pairwise
from random import Random
from statistics import NormalDist, fmean

from mlbasics.practice.pictures import Axis, Chart, Series
from mlbasics.practice.questions import MultipleChoice, Numeric, code, question, table


@question("Step 2: build pipelines, and a baseline")
def baseline_on_later_rows(rng: Random) -> Numeric:
    topics = rng.sample(["Billing", "Delivery", "Returns"], 3)
    training = [10 * rng.randint(*limits) for limits in [(45, 60), (28, 40), (12, 24)]]
    test = [rng.randint(55, 95), rng.randint(100, 140), rng.randint(25, 50)]
    rows = sorted(zip(topics, training, test, strict=True))
    accuracy = test[0] / sum(test)
    return Numeric(
        "A help desk sorts messages by topic. It trains on older messages, and tests on newer ones."
        f"{table(['Topic', 'Training messages', 'Test messages'], *rows)}The baseline is a model "
        "that ignores the features and predicts the most frequent class. It is fitted and tested "
        "like any other model. What is its test accuracy?",
        accuracy,
        f"The baseline learns from the training set, so it predicts {topics[0]}. That is right for "
        f"{test[0]} of the {sum(test)} test messages, an accuracy of {accuracy:.2f}.",
        [
            (
                test[1] / sum(test),
                "You chose the class from the test set. A baseline must not see those labels.",
            ),
            (training[0] / sum(training), "That is its accuracy on the training set."),
            (1 / 3, "That is the accuracy of guessing a topic at random."),
        ],
    )


@question("Step 4: choose the threshold")
def cheapest_threshold(rng: Random) -> Numeric:
    while True:
        cuts = [cut / 100 for cut in [*sorted(rng.sample(range(5, 41, 5), 3)), 50]]
        miss = rng.randint(2, 8)
        alarms, misses = [rng.randint(10, 30)], [rng.randint(60, 80)]
        for high, low in pairwise(reversed(cuts)):
            # Of the machines between two thresholds, the share that fail is about their score.
            failing, score = round((high - low) * rng.randint(80, 120)), (low + high) / 2
            alarms.insert(0, alarms[0] + round(failing * (1 - score) / score))
            misses.insert(0, misses[0] - failing)
        costs = [fp + miss * fn for fp, fn in zip(alarms, misses, strict=True)]
        errors = [fp + fn for fp, fn in zip(alarms, misses, strict=True)]
        if costs.count(min(costs)) == errors.count(min(errors)) == 1:
            break
    best = cuts[costs.index(min(costs))]
    rows = zip([f"{cut:.2f}" for cut in cuts], alarms, misses, strict=True)
    return Numeric(
        "A model flags machines that will soon fail. These counts come from cross-validated "
        "predictions on the training set."
        f"{table(['Threshold', 'False positives', 'False negatives'], *rows)}A false negative "
        f"costs {miss} times as much as a false positive. Which of these thresholds gives the "
        "lowest total cost?",
        best,
        f"Count the cost as false positives + {miss} × false negatives. From the top, that gives "
        f"{', '.join(map(str, costs))}. The lowest is at a threshold of {best:.2f}.",
        [
            (
                cuts[errors.index(min(errors))],
                "That threshold makes the fewest mistakes, but the two kinds do not cost the same.",
            ),
            (cuts[0], "That threshold misses the fewest failures, but false positives cost too."),
        ],
    )


@question("Step 4: choose the threshold")
def threshold_in_a_picture(rng: Random) -> Numeric:
    thresholds, price = [0.1, 0.2, 0.3, 0.4, 0.5], rng.randint(2, 4)
    fps = sorted(rng.sample(range(0, 55, 5), 5), reverse=True)
    fns = sorted(rng.sample(range(0, 35, 5), 5))
    mistakes = [fp + fn for fp, fn in zip(fps, fns, strict=True)]
    costs = [fp + price * fn for fp, fn in zip(fps, fns, strict=True)]
    best = costs.index(min(costs))
    return Numeric(
        "The chart counts a model's mistakes on validation rows, at five thresholds. A false "
        f"positive costs 1, and a false negative costs {price}. What is the total cost at the "
        "cheapest threshold?",
        costs[best],
        f"From left to right, the costs are {', '.join(map(str, costs))}. None is lower than "
        f"the cost at {thresholds[best]}, which is {fps[best]} + {price} × {fns[best]} = "
        f"{costs[best]}.",
        [
            (min(mistakes), "That is the smallest number of mistakes. Their costs differ."),
            (costs[-1], "That is the cost at the usual threshold of 0.5. Another is cheaper."),
        ],
        decimals=0,
        picture=Chart(
            Axis("Threshold", thresholds),
            Axis("Mistakes", range(0, 51, 5)),
            [
                [
                    Series("solid line", thresholds, fps, "False positives"),
                    Series("dashed line", thresholds, fns, "False negatives"),
                ]
            ],
        ),
    )


@question("Step 5: test once, with an interval")
def width_of_a_bootstrap_interval(rng: Random) -> Numeric:
    luck = NormalDist(rng.randint(700, 850) / 1000, rng.randint(15, 40) / 1000)
    places = [2.5, 5, 10, 50, 90, 95, 97.5]
    auc = {place: round(luck.inv_cdf(place / 100), 3) for place in places}
    level = rng.choice([90, 95])
    tail = (100 - level) / 2
    low, high = auc[tail], auc[100 - tail]
    rows = [[place, f"{score:.3f}"] for place, score in auc.items()]
    return Numeric(
        "You resample a test set with replacement many times, and calculate a model's AUC each "
        "time. The table gives percentiles of those scores. For example, a tenth of them lie "
        f"below the tenth percentile.{table(['Percentile', 'AUC'], *rows)}You report the "
        f"middle {level}% of the scores as a bootstrap confidence interval. How wide is it, from "
        "end to end?",
        high - low,
        f"Leave out {tail:g}% of the scores at each end. The interval runs from {low:.3f} to "
        f"{high:.3f}, so its width is {high - low:.3f}.",
        [
            (
                auc[level] - auc[100 - level],
                f"You left out {100 - level}% at each end. The two ends must share that amount.",
            ),
            (
                high - auc[50],
                "That runs from the middle to one end, so it is about half the width.",
            ),
        ],
        decimals=3,
    )


@question("Step 5: test once, with an interval")
def line_that_spends_the_test_set(rng: Random) -> MultipleChoice:
    leak, folds, depth = rng.choice([3, 4, 8]), rng.randint(3, 5), rng.randint(2, 9)
    rows = {line: "X, y" if line == leak else "X_train, y_train" for line in (3, 4, 8)}
    source = f"""
        small = DecisionTreeClassifier(max_depth={depth}, random_state=0)
        large = DecisionTreeClassifier(max_depth={depth + rng.randint(2, 6)}, random_state=0)
        small_cv = cross_val_score(small, {rows[3]}, cv={folds})
        large_cv = cross_val_score(large, {rows[4]}, cv={folds})
        best = small
        if large_cv.mean() > small_cv.mean():
            best = large
        best.fit({rows[8]})
        print(best.score(X_test, y_test))
    """
    mistakes = [("Line 9", "That is the one right use of the test set: once, at the end.")]
    jobs = {3: "scores the small tree", 4: "scores the large tree", 8: "fits the chosen tree"}
    for line, job in jobs.items():
        if line != leak:
            mistakes.append((f"Line {line}", f"It {job} on the training set only, as it should."))
    return MultipleChoice(
        "`X` and `y` hold all the rows, which have been split into a training set and a test set. "
        f"Which line stops the printed score from being a fair test?{code(source, numbered=True)}",
        f"Line {leak}",
        f"Line {leak} {jobs[leak]} on `X` and `y`, which include the test rows. Those rows must "
        "play no part in choosing or fitting the model.",
        mistakes,
    )


@question("Read what comes back")
def balanced_accuracy_of_three_classes(rng: Random) -> Numeric:
    sizes = [50 * rng.randint(8, 16), 10 * rng.randint(6, 12), 5 * rng.randint(4, 8)]
    limits = [(0.9, 0.98), (0.55, 0.8), (0.15, 0.5)]
    found = [round(size * rng.uniform(*ends)) for size, ends in zip(sizes, limits, strict=True)]
    recalls = [right / size for right, size in zip(found, sizes, strict=True)]
    rows = zip(["Healthy", "Mildew", "Rust"], sizes, found, strict=True)
    return Numeric(
        "A model classifies photographs of leaves."
        f"{table(['Actual class', 'Test rows', 'Classified correctly'], *rows)}What is its "
        "balanced accuracy, as scikit-learn defines it?",
        fmean(recalls),
        "Balanced accuracy is the mean of the classes' recalls: "
        f"({' + '.join(f'{right} / {size}' for right, size in zip(found, sizes, strict=True))}) "
        f"/ 3 = {fmean(recalls):.2f}. A small class counts as much as a large one.",
        [
            (sum(found) / sum(sizes), "That is plain accuracy, which the largest class dominates."),
            (min(recalls), "That is the recall of the rarest class alone. Average all three."),
        ],
    )


@question("Read what comes back")
def recall_of_a_hidden_subgroup(rng: Random) -> Numeric:
    adults, children = 50 * rng.randint(6, 12), 10 * rng.randint(3, 7)
    adult_recall = rng.randrange(86, 97, 2)
    adults_found, children_found = adults * adult_recall // 100, rng.randint(8, children * 6 // 10)
    ill, found = adults + children, adults_found + children_found
    recall = children_found / children
    return Numeric(
        f"A test set holds {ill} ill patients, and a model finds {found} of them. Of the ill "
        f"patients, {children} are children and the rest are adults. The model's recall for adults "
        f"is {adult_recall / 100:.2f}. What is its recall for children?",
        recall,
        f"It finds {adult_recall / 100:.2f} × {adults} = {adults_found} adults, and so {found} − "
        f"{adults_found} = {children_found} children. Their recall is {children_found} / "
        f"{children} = {recall:.2f}. A good overall score can hide a small subgroup.",
        [
            (found / ill, "That is the overall recall. It need not hold for each subgroup."),
            (
                2 * found / ill - adult_recall / 100,
                "You treated the overall recall as the plain mean of the two groups. The adults "
                "count for more, because there are more of them.",
            ),
            (1 - recall, "That is the share of the ill children whom the model misses."),
        ],
    )


@question("Step 3: compare by cross-validation")
def twelve_looks_at_the_test_set() -> MultipleChoice:
    return MultipleChoice(
        "A colleague tries twelve sets of features, and scores each on the same small test set. "
        "Eleven are near the baseline, and one is a little above it. She wants to report that "
        "score. What would give an honest score for her chosen model?",
        "Scoring it once on new rows that she has not used before",
        "The best of twelve scores includes good luck. By choosing with the test set, she made it "
        "a validation set, and now needs new rows. Next time she should experiment by "
        "cross-validation on the training set.",
        [
            (
                "Adding a bootstrap interval from the same test set",
                "The interval lies around the lucky score. It ignores the other eleven tries.",
            ),
            (
                "Nothing more, because no test row was used in fitting",
                "No test row changed a weight, but the test rows chose the features.",
            ),
            (
                "Fitting it again with a new seed, and repeating the same test",
                "The same test rows would favour the same features again.",
            ),
        ],
    )


@question("Step 5: test once, with an interval")
def what_a_narrow_interval_rules_out() -> MultipleChoice:
    return MultipleChoice(
        "A model predicts which customers will leave. Its test AUC is 0.93, with a 95% bootstrap "
        "confidence interval of 0.92 to 0.94. Which worry does this narrow interval remove?",
        "That the test set was too small to measure the score",
        "The bootstrap redraws the test rows, so it shows how much the score depends on which rows "
        "were drawn. A fault that all the rows share is in every draw, and stays hidden.",
        [
            (
                "That a feature was recorded after the customer had left",
                "A leak is in every redrawn test set too. It gives a narrow interval around a "
                "score that is too high.",
            ),
            (
                "That customers will behave differently next year",
                "Every draw comes from the same old rows, so none can show a change in the world.",
            ),
            (
                "That the model does badly for one small group of people",
                "The interval is for the overall score, which a small group hardly moves.",
            ),
        ],
    )


@question("Read what comes back")
def what_importance_shows() -> MultipleChoice:
    return MultipleChoice(
        "A gym's model predicts who renews their membership. On validation rows, the feature "
        "“rents a locker” has by far the highest permutation importance. What does that show?",
        "This model's predictions rely heavily on that column",
        "Permutation importance is the fall in the score when one column is shuffled. It shows "
        "what this model relies on. It does not show what causes a member to renew, or whether a "
        "locker goes with more renewals or fewer.",
        [
            (
                "Giving members a locker would make more of them renew",
                "Importance is not cause. Keen members may both rent a locker and renew.",
            ),
            (
                "Members with a locker renew more often than the others",
                "Importance has no direction. It could be as high if they renewed less often.",
            ),
            (
                "A model trained without that column would score badly",
                "A new model might get the same information from other columns.",
            ),
        ],
    )

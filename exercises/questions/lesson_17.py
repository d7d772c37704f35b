"""Questions on neural networks."""

from random import Random

from mlbasics.practice.pictures import Axis, Chart, Series
from mlbasics.practice.questions import MultipleChoice, Numeric, code, question, table


def signed(number: float) -> str:
    return f"{number:g}".replace("-", "−")


@question("ReLU puts a bend in the line")
def neuron_in_a_picture(rng: Random) -> MultipleChoice:
    weight = rng.choice([-1, 1]) * rng.randint(2, 5)
    bend, xs = rng.choice([-3, -2, -1, 1, 2, 3]), range(-4, 5)
    bias = -weight * bend
    outputs = [max(0, weight * x + bias) for x in xs]
    name = rng.choice(["Input", "Feature", "Scaled size", "Scaled age"])

    def option(weight: int, bias: int) -> str:
        return f"Weight {weight:+}, and intercept {bias:+}".replace("-", "−")

    return MultipleChoice(
        "A neuron multiplies its input by a weight, adds an intercept, and applies ReLU. The chart "
        "shows its output. Which weight and intercept does it have?",
        option(weight, bias),
        f"The part that is not flat has a slope of {weight}, which is the weight. The bend is "
        f"where the sum is 0, at {bend}, so the intercept is {bias}.".replace("-", "−"),
        [
            (
                option(weight, -bias),
                "That slope is right, but the bend would be on the other side of 0.",
            ),
            (
                option(-weight, -bias),
                "That bends in the right place, but the other side would be flat.",
            ),
            (
                option(-weight, bias),
                "That would slope the other way, and bend on the other side of 0.",
            ),
        ],
        picture=Chart(
            Axis(name, xs),
            Axis("Output", range(0, 8 * abs(weight) + 1, abs(weight))),
            [[Series("solid line", xs, outputs)]],
        ),
    )


@question("The forward pass")
def entry_of_a_layers_product(rng: Random) -> Numeric:
    a, c = rng.sample(range(4, 10), 2)
    b, d = rng.randint(1, a), rng.randint(1, c)
    p, q, r, s = (rng.randint(1, 9) for _ in range(4))
    return Numeric(
        "Here are two customers, and their two features:"
        f"{table(['Customer', 'Visits', 'Orders'], ['first', a, b], ['second', c, d])}"
        "A hidden layer has two units, with no intercepts. Here are their weights:"
        f"{table(['Feature', 'Unit A', 'Unit B'], ['visits', p, q], ['orders', r, s])}"
        "What is unit A's weighted sum for the second customer?",
        c * p + d * r,
        f"Multiply each feature by unit A's weight for it, and add: {c} × {p} + {d} × {r} = "
        f"{c * p + d * r}.",
        [
            (c * r, "That is one feature times one weight. A unit adds up all its inputs."),
            (c * p + d * q, "You used a row of the weights. Unit A's weights are in a column."),
            (a * q + b * s, "That is unit B's sum for the first customer."),
        ],
        decimals=0,
    )


@question("The forward pass")
def output_of_a_small_network(rng: Random) -> Numeric:
    x, up, down = rng.randint(2, 6), rng.randint(2, 5), rng.randint(2, 4)
    lift, small = rng.randint(1, 6), rng.randint(1, 3)
    first, second, intercept = rng.randint(2, 5), rng.randint(2, 5), rng.randint(1, 9)
    on, off = up * x + lift, small - down * x
    total = first * on + intercept
    units = table(
        ["Hidden unit", "Weight", "Intercept", "Weight in the output"],
        ["A", up, lift, first],
        ["B", signed(-down), small, second],
    )
    return Numeric(
        f"A network predicts a delivery time from one feature, whose value is {x}. Its two hidden "
        f"units use ReLU.{units}The output unit has an intercept of {intercept}, and no "
        "activation. What does the network predict?",
        total,
        f"A's sum is {on}. B's sum is {signed(off)}, which ReLU turns into 0. The output is "
        f"{first} × {on} + {second} × 0 + {intercept} = {total}.",
        [
            (total + second * off, "You left out ReLU, which turns B's negative sum into 0."),
            (total - second * off, "ReLU turns a negative sum into 0. It does not drop the sign."),
            (total - first * lift, "You left out the intercepts of the hidden units."),
            (total - intercept, "You left out the intercept of the output unit."),
        ],
        decimals=0,
    )


@question("The forward pass")
def parameters_of_a_network(rng: Random) -> Numeric:
    features, units, classes = rng.randint(8, 40), rng.choice([10, 16, 20, 32]), rng.randint(3, 7)
    weights = features * units + units * classes
    total = weights + units + classes
    return Numeric(
        f"A fully connected network sorts machine faults. It takes {features} features, and has "
        f"one hidden layer of {units} units and an output layer of {classes} units. Every unit has "
        "an intercept (a bias). How many parameters does it learn?",
        total,
        f"Each unit has a weight for each input, and an intercept: {units} × ({features} + 1) + "
        f"{classes} × ({units} + 1) = {total}.",
        [
            (weights, "That counts the weights alone. The intercepts are learnt too."),
            (weights + 2, "There is an intercept for each unit, not one for each layer."),
            (total + features, "The features are only inputs. They have no intercepts."),
            (
                features * units * classes,
                "That counts the paths through the network. Count each layer's weights, and add.",
            ),
        ],
        decimals=0,
    )


@question("The forward pass")
def derivative_of_a_hidden_weight(rng: Random) -> Numeric:
    x, weight, onward = rng.randint(2, 6), rng.choice([0.5, 1.5, 2.5]), rng.randint(2, 5)
    step = rng.randint(1, 4) / 10
    answer = step * x * onward
    return Numeric(
        f"A hidden unit multiplies its only input, {x}, by a weight of {weight}, and applies ReLU. "
        f"It has no intercept. The output unit multiplies the result by {onward}, and adds it to "
        f"its total. Training raises the hidden unit's weight by {step}. By how much does the "
        "output unit's total rise?",
        answer,
        f"The hidden sum rises by {step} × {x}. It is positive, so ReLU passes the rise on. The "
        f"total rises by {step} × {x} × {onward} = {answer:.1f}.",
        [
            (step * onward, "You skipped a step. The weight is first multiplied by the input."),
            (step * x, "That is the rise in the hidden value. The output unit multiplies it."),
            ((weight + step) * x * onward, "That is the unit's whole share of the new total."),
        ],
        decimals=1,
    )


@question("Hidden units and the activation")
def layers_with_no_activation() -> MultipleChoice:
    return MultipleChoice(
        "A colleague builds a classifier for two classes, with three wide hidden layers and a "
        "sigmoid output. By mistake, the hidden layers have no activation function. What decision "
        "boundaries can it draw over two features?",
        "A straight line, as logistic regression does",
        "Each layer takes weighted sums of weighted sums, so the total is one weighted sum of the "
        "features. The boundary, where that total is constant, is straight.",
        [
            (
                "A line with up to one bend for each layer",
                "Bends come from the activation. A layer without one adds none.",
            ),
            (
                "An S-shaped curve, because of the sigmoid",
                "The sigmoid turns totals into scores. Equal scores still lie on a straight line.",
            ),
            (
                "Any curve, if the layers have enough units",
                "That needs an activation. More units only give more weighted sums.",
            ),
        ],
    )


@question("Convolution and pooling")
def pixels_in_another_order() -> MultipleChoice:
    return MultipleChoice(
        "A faulty export scrambles the pixels of every X-ray image, in training and in testing, in "
        "one fixed order. A fully connected network and a convolutional network are each trained "
        "from random weights on these images. Which is likely to lose accuracy from the fault?",
        "The convolutional network alone",
        "A filter relies on neighbouring pixels belonging together, and scrambling destroys that. "
        "To a fully connected layer, the same features have merely changed places.",
        [
            (
                "The fully connected network alone",
                "It learns a weight for each position, and can do that in any fixed order. What "
                "hurts it is a change between training and testing.",
            ),
            (
                "Both, as the shapes have gone",
                "A person needs the shapes. A fully connected layer does not know which pixels "
                "are neighbours.",
            ),
            (
                "Neither, as no pixel value is lost",
                "The values remain, but a small filter now sees pixels that are unrelated.",
            ),
        ],
    )


@question("Convolution and pooling")
def filter_then_pool(rng: Random) -> Numeric:
    pixels, left, right = rng.sample(range(10), 5), rng.randint(1, 2), rng.randint(2, 4)
    pairs = [(pixels[n], pixels[n + 1]) for n in range(4)]
    found = [right * b - left * a for a, b in pairs]
    return Numeric(
        f"A strip of an image has the pixels {', '.join(map(str, pixels))}. A filter covers two "
        f"neighbouring pixels, with the weight {signed(-left)} for the left one and {right} for "
        "the right one. It moves one pixel at a time, with no padding, intercept or activation. "
        "Max pooling is then applied to the whole feature map. What is the result?",
        max(found),
        f"The four positions give {', '.join(map(signed, found))}. The largest is "
        f"{signed(max(found))}.",
        [
            (sum(found), "You added up the feature map. Max pooling keeps its largest value."),
            (max(pixels), "That is the largest pixel. Pool the feature map, not the image."),
            (
                max(right * a - left * b for a, b in pairs),
                "You exchanged the two weights. The negative one meets the left pixel.",
            ),
        ],
        decimals=0,
    )


@question("Convolution and pooling")
def convolution_in_a_loop(rng: Random) -> Numeric:
    pixels = [rng.randint(0, 9) for _ in range(6)]
    steps = [pixels[place + 1] - pixels[place] for place in range(5)]
    source = f"""
        import numpy as np

        pixels = np.array({pixels})
        weights = np.array([-1, 1])
        feature_map = []
        for start in range(5):
            patch = pixels[start : start + 2]
            feature_map.append(patch @ weights)
        print(max(feature_map))
    """
    return Numeric(
        f"This code slides a filter along one row of pixels. What does it print?{code(source)}",
        max(steps),
        f"At each place, the filter subtracts a pixel from the next one. So the feature map is "
        f"`{steps}`, and max pooling keeps {max(steps)}.",
        [
            (-min(steps), "You turned the filter round. The weight of −1 is for the left pixel."),
            (max(pixels), "That is the largest pixel. The maximum is taken of the feature map."),
            (sum(steps), "That is the sum of the feature map. The last line takes its maximum."),
        ],
        decimals=0,
    )


@question("Deep learning")
def few_labelled_photographs() -> MultipleChoice:
    return MultipleChoice(
        "You have 600 labelled photographs of leaves, taken outdoors from many angles, and must "
        "recognise four plant diseases. Which plan is most likely to do well on new photographs?",
        "Train a pretrained convolutional network further",
        "A pretrained network has already learnt edges, textures and shapes from many other "
        "images. A few hundred photographs can be enough to adapt it, which is called fine-tuning.",
        [
            (
                "Train a deep convolutional network from random weights",
                "The design suits images, but 600 are usually too few to learn good filters.",
            ),
            (
                "Train gradient boosting with a column for each pixel",
                "Boosting is strong when each column has a steady meaning. Here a given pixel "
                "shows something different in every photograph.",
            ),
            (
                "Train a wide, fully connected network on the pixels",
                "It ties each pattern to a position, and has far too many weights for these rows.",
            ),
        ],
    )

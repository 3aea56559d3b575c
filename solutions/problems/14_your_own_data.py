"""Problems to do by hand on lesson 14."""

import numpy as np

from rbf_teach.problems import Part, choice, problem, require


def rare_faults(rng):
    good, faulty = 10 * rng.integers(12, 20), rng.integers(12, 31)
    return {
        "good": good,
        "faulty": faulty,
        "alarms": rng.integers(10, 31),
        "found": rng.integers(7, faulty - 2),
    }


@problem(
    "A rare class",
    minutes=6,
    inputs=rare_faults,
    wording=r"""
        A test set has $@good$ good parts and $@faulty$ faulty ones, and good parts were the more common in
        training too. A network labels $@found$ of the faulty parts as faulty, and also $@alarms$ of the good ones.
        Give each answer as a number between $0$ and $1$.
    """,
    parts=[
        Part(
            "Find the test accuracy of the baseline that gives every part the most common training label.",
            points=1,
            answer=lambda s: s.baseline,
            mistakes={
                "That is the share of wrong labels.": lambda s: 1 - s.baseline,
                "A constant answer is right half of the time only if the classes are equally common.": lambda s: (
                    0.5
                ),
            },
            solution=r"""
                The baseline calls every part good, so its accuracy is $@good / @total = @baseline$. The network's
                is lower, at $(@passed + @found) / @total = @accuracy$, although the baseline finds no fault at all.
            """,
        ),
        Part(
            """
                The balanced accuracy is the accuracy that would be expected if both classes were equally common.
                Find it for the network.
            """,
            points=3,
            answer=lambda s: s.balanced,
            mistakes={
                "That is the plain accuracy, in which the common class counts more.": lambda s: s.accuracy,
                "That is the share of the faulty parts that are found. Both classes count.": lambda s: (
                    s.shares[1]
                ),
                "Divide by the size of each true class, and not by how often it is predicted.": lambda s: (
                    (s.found / (s.found + s.alarms) + s.passed / (s.passed + s.faulty - s.found)) / 2
                ),
            },
            solution=r"""
                The share of right labels is $@passed / @good = @shares[0]$ among the good parts, and
                $@found / @faulty = @shares[1]$ among the faulty ones. Equally common classes would count equally,
                which gives $(@shares[0] + @shares[1]) / 2 = @balanced$. By this score the network beats the
                baseline, which has $0.5$.
            """,
        ),
    ],
)
def accuracy_with_a_rare_class(s):
    require(s.alarms > s.found, "the plain accuracy already favors the network")
    s.total = s.good + s.faulty
    s.passed = s.good - s.alarms
    s.baseline = s.good / s.total
    s.accuracy = (s.passed + s.found) / s.total
    s.shares = np.array([s.passed / s.good, s.found / s.faulty])
    s.balanced = s.shares.mean()
    require(s.balanced > 0.6, "the network hardly beats the baseline")


def four_test_rows(rng):
    mean = rng.integers(25, 46)
    offsets = rng.integers(-7, 8, 3)
    t = mean + np.append(offsets, -offsets.sum())
    return {
        "t": list(t),
        "y": list(t + rng.choice([-4, -3, -2, -1, 1, 2, 3, 4], 4)),
        "constant": mean + rng.choice([-4, -3, -2, 2, 3, 4]),
    }


@problem(
    "A network and a baseline",
    minutes=8,
    inputs=four_test_rows,
    wording=r"""
        Four test rows have the targets $@t$, and a network predicts $@y$. The mean target of the training rows is
        $@constant$. The coefficient of determination $R^2$ is computed on the test rows, with their own mean.
    """,
    parts=[
        Part(
            r"Find the network's $R^2$.",
            points=3,
            answer=lambda s: s.R2,
            mistakes={
                "That is the share of the variation that is left unexplained.": lambda s: 1 - s.R2,
                "The denominator measures the targets from their own mean, not the training mean.": lambda s: (
                    1 - s.error / s.constant_error
                ),
                "R² compares squared errors, and not their roots.": lambda s: 1 - np.sqrt(s.error / s.spread),
            },
            solution=r"""
                The residuals are $@residuals$, and their squares add up to $@error$. The test targets have the mean
                $@mean$, and their squared offsets from it add up to $@spread$. So
                $R^2 = 1 - @error / @spread = @R2$.
            """,
        ),
        Part(
            r"A baseline always predicts the mean target of the training rows. Find its $R^2$.",
            points=2,
            answer=lambda s: s.constant_R2,
            mistakes={
                "Only a constant at the mean of the test targets has that score.": lambda s: 0,
                "Despite its name, R² can be negative.": lambda s: -s.constant_R2,
                "That is the ratio of the two sums of squares. Subtract it from 1.": lambda s: (
                    1 - s.constant_R2
                ),
            },
            solution=r"""
                Its residuals are $@constant_residuals$, and their squares add up to $@constant_error$. So
                $R^2 = 1 - @constant_error / @spread = @constant_R2$. This is negative, because no constant fits the
                test targets as well as their own mean, which the baseline cannot know.
            """,
        ),
    ],
)
def r_squared_of_a_baseline(s):
    s.mean = np.mean(s.t)
    s.spread = np.sum((s.t - s.mean) ** 2)
    s.residuals = list(np.subtract(s.y, s.t))
    s.error = np.sum(np.square(s.residuals))
    require(s.error < s.spread, "the network is no better than a constant")
    s.R2 = 1 - s.error / s.spread
    s.constant_residuals = [s.constant - each for each in s.t]
    s.constant_error = np.sum(np.square(s.constant_residuals))
    s.constant_R2 = 1 - s.constant_error / s.spread


split_of_related_rows = choice(
    "Splitting related rows",
    question="A table has several rows for each mix of concrete, which differ only in age. A model is meant for "
    "new mixes, and is tested on a random fifth of the rows. How does its test error compare with its error in use?",
    right="It is too low, because most test mixes were also in training.",
    because="The model has seen close relatives of most test rows, as it will not for a new mix. Keep all the rows "
    "of a mix on one side of the split.",
    wrong={
        "It is fair, because no test row was itself used in training.": "A row need not be repeated exactly to leak. "
        "The same mix at another age says much about its strength.",
        "It is fair, because every row had the same chance to be tested.": "That makes the test fair for new rows of "
        "the same mixes, which is an easier task than new mixes.",
        "It is too high, because a fifth of the rows were not learned.": "Losing a fifth of the rows costs a little, "
        "but having seen the test mixes usually gains more.",
    },
)

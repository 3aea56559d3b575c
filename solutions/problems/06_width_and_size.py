"""Problems to do by hand on lesson 06."""

import numpy as np

from rbf_teach.problems import Part, choice, problem, require


def four_predictions(rng):
    """Their mean has one decimal."""
    truth = rng.integers(4, 9)
    deviations = rng.choice([-9, -8, -7, -6, -5, -4, -3, 3, 4, 5, 6, 7, 8, 9], 3, replace=False)
    mean = 10 * truth + rng.choice([-1, 1]) * rng.integers(3, 20)
    return {
        "f": truth,
        "y": (mean + rng.permutation([*deviations, -deviations.sum()])) / 10,
        "noise": rng.choice([0.2, 0.3, 0.4, 0.6, 0.7]),
    }


@problem(
    "Bias, variance and noise",
    minutes=6,
    inputs=four_predictions,
    wording=r"""
        At some input, the true function has the value $@f$. A new target there is that value plus independent
        noise, with mean $0$ and standard deviation $@noise$. Depending on its training sample, a network
        predicts $@y[0]$, $@y[1]$, $@y[2]$ or $@y[3]$ there, each with probability $1/4$.
    """,
    parts=[
        Part(
            "Find the squared bias of the prediction.",
            points=1,
            answer=lambda s: s.bias2,
            mistakes={
                "The bias has to be squared.": lambda s: s.mean - s.f,
                "Average the predictions first, and only then compare with the truth.": lambda s: np.mean(
                    (s.y - s.f) ** 2
                ),
            },
            solution=r"""
                The bias is the error of the average prediction, which is $@mean$. Its square is
                $(@mean - @f)^2 = @bias2$.
            """,
        ),
        Part(
            "Find the variance of the prediction.",
            points=2,
            answer=lambda s: s.variance,
            mistakes={
                "The variance is measured from the average prediction, not from the truth.": lambda s: (
                    np.mean((s.y - s.f) ** 2)
                ),
                "These are all the possible predictions and not a sample, so divide by 4.": lambda s: (
                    s.squares / 3
                ),
                "That is the standard deviation.": lambda s: np.sqrt(s.variance),
            },
            solution=r"""
                The predictions differ from their own average by $@gaps[0]$, $@gaps[1]$, $@gaps[2]$ and
                $@gaps[3]$. The variance is the mean square of these, $@squares / 4 = @variance$.
            """,
        ),
        Part(
            "Find the expected value of $(y - t)^2$, for the prediction $y$ and a new target $t$.",
            points=1,
            answer=lambda s: s.total,
            mistakes={
                "A new target has noise, which adds to the error.": lambda s: s.bias2 + s.variance,
                "The noise adds its variance, not its standard deviation.": lambda s: (
                    s.bias2 + s.variance + s.noise
                ),
                "The variance of the prediction adds to the error too.": lambda s: s.bias2 + s.noise**2,
            },
            solution=r"""
                The cross terms average to zero, so the squared bias, the variance and the noise's variance
                add up: $@bias2 + @variance + @noise^2 = @total$.
            """,
        ),
    ],
)
def bias_variance_sum(s):
    s.mean = s.y.mean()
    s.bias2 = (s.mean - s.f) ** 2
    s.gaps = s.y - s.mean
    require((abs(s.gaps) > 0.05) & (abs(s.gaps) < 1.25), "a prediction is the mean, or is far from it")
    require(len(set(s.y)) == 4, "two predictions are equal")
    s.squares = s.gaps @ s.gaps
    s.variance = s.squares / 4
    s.total = s.bias2 + s.variance + s.noise**2


@problem(
    "Rules for the width",
    minutes=8,
    inputs=lambda rng: {"c": rng.integers(0, 7, (4, 2))},
    wording=r"""
        Four units $G(r) = \exp(-r^2 / (2\sigma^2))$ share one width $\sigma$. Their centers are A at $@c[0]$,
        B at $@c[1]$, C at $@c[2]$ and D at $@c[3]$. Distances are Euclidean, and $r_{\max}$ is the largest
        distance between two centers.
    """,
    parts=[
        Part(
            r"Find $\sigma$ as the mean distance from a center to the nearest other center.",
            points=3,
            answer=lambda s: s.sigma,
            mistakes={
                "Those are squared distances. Take each root before you average.": lambda s: np.mean(
                    s.nearest**2
                ),
                "That averages all six distances, but each center counts only its nearest.": lambda s: (
                    np.sqrt(s.r2).mean()
                ),
                "Two centers that are each other's nearest both count that distance.": lambda s: np.unique(
                    s.nearest
                ).mean(),
            },
            solution=r"""
                The squared distances are $@r2[0]$ for AB, $@r2[1]$ for AC, $@r2[2]$ for AD, $@r2[3]$ for BC,
                $@r2[4]$ for BD and $@r2[5]$ for CD. So A, B, C and D have their nearest neighbors at the
                distances $@nearest[0]$, $@nearest[1]$, $@nearest[2]$ and $@nearest[3]$. Every center counts
                once, and the mean is $\sigma = @sigma$.
            """,
        ),
        Part(
            r"""
            Haykin's rule for $H$ units is $\sigma = r_{\max} / \sqrt{2H}$. With that width, find the
            activation of one of the two closest units at the center of the other.
            """,
            points=2,
            answer=lambda s: s.narrow,
            mistakes={
                "The 2 in 2σ² is missing.": lambda s: s.narrow**2,
                "H is the number of units, not of coordinates.": lambda s: np.sqrt(s.narrow),
                "That is the width, and not yet the activation.": lambda s: np.sqrt(s.most / 8),
            },
            solution=r"""
                Here $r_{\max}^2 = @most$ and $H = 4$, so $\sigma^2 = @most / 8 = @haykin$. The closest
                centers have $r^2 = @least$, and $\exp(-@least / (2 \cdot @haykin)) = @narrow$.
            """,
        ),
        Part(
            r"Netlab's rule is $\sigma = r_{\max}$. Find the same activation with that width.",
            points=1,
            answer=lambda s: s.wide,
            mistakes={
                "The 2 in 2σ² is missing.": lambda s: s.wide**2,
                "The width has to be squared.": lambda s: s.wide ** np.sqrt(s.most),
            },
            solution=r"""
                Now $\sigma^2 = @most$, and $\exp(-@least / (2 \cdot @most)) = @wide$. That is close to the
                peak of $1$, so with this rule the two units respond almost alike.
            """,
        ),
    ],
)
def width_rules_by_hand(s):
    table = ((s.c[:, None] - s.c) ** 2).sum(axis=2)
    s.r2 = table[np.triu_indices(4, 1)]
    require(len(set(s.r2)) == 6, "two distances are tied")
    s.least, s.most = s.r2.min(), s.r2.max()
    require(0 < s.least < 0.25 * s.most, "two centers coincide, or none are close")
    s.nearest = np.sqrt(np.sort(table)[:, 1])
    s.sigma = s.nearest.mean()
    s.haykin = s.most / 8
    s.narrow = np.exp(-s.least / (2 * s.haykin))
    s.wide = np.exp(-s.least / (2 * s.most))


def two_rows(rng):
    t = rng.choice(np.arange(2, 9), 2, replace=False)
    residuals = rng.choice([-9, -8, -7, -6, -4, -3, 3, 4, 6, 7, 8, 9], 2, replace=False)
    y = 10 * t + residuals
    return {
        "t": t,
        "y": y / 10,
        "leverage": rng.choice([0.2, 0.25, 0.3, 0.4, 0.6, 0.7, 0.75]),
        "raised_t": t[1] + 2,
        "raised_y": (y[1] + rng.choice([4, 5, 6, 8, 12, 14, 15])) / 10,
    }


@problem(
    "Leaving one point out",
    minutes=7,
    inputs=two_rows,
    wording=r"""
        A network's weights are fitted by ridge regression. Its centers, width and ridge strength stay fixed
        throughout. At the training point A, the target is $@t[0]$ and the output is $@y[0]$. At the training
        point B, the target is $@t[1]$ and the output is $@y[1]$.
    """,
    parts=[
        Part(
            """
            A has the leverage $@leverage$, which is its diagonal entry in the hat matrix. What would the
            network output at A, if it were fitted to all the points but A?
            """,
            points=2,
            answer=lambda s: s.left_out_y,
            mistakes={
                "That is the leave-one-out residual, and not yet the output.": lambda s: s.left_out[0],
                "The residual is divided by one minus the leverage, not by the leverage.": lambda s: (
                    s.t[0] + s.e[0] / s.leverage
                ),
                "Leaving a point out makes its residual larger, not smaller.": lambda s: (
                    s.t[0] + s.e[0] * (1 - s.leverage)
                ),
                "Without the point, the output stays on the same side of the target.": lambda s: (
                    s.t[0] - s.left_out[0]
                ),
            },
            solution=r"""
                A point pulls the fit toward its own target, so the residual $y - t = @e[0]$ grows when it is
                left out. It becomes $@e[0] / (1 - @leverage) = @left_out[0]$, and the output is
                $@t[0] + @left_out[0] = @left_out_y$.
            """,
        ),
        Part(
            """
            If B's target is raised to $@raised_t$ and all the points are fitted again, the output at B
            becomes $@raised_y$. Find B's leave-one-out residual, output minus target, for its original target.
            """,
            points=3,
            answer=lambda s: s.left_out[1],
            mistakes={
                "That is the ordinary residual, from the fit that includes B.": lambda s: s.e[1],
                "Each point has a leverage of its own, and that one is A's.": lambda s: (
                    s.e[1] / (1 - s.leverage)
                ),
                "The residual is divided by one minus the leverage, not by the leverage.": lambda s: (
                    s.e[1] / s.own
                ),
                "The residual is the output minus the target, not the reverse.": lambda s: -s.left_out[1],
            },
            solution=r"""
                The output is linear in the target, and the leverage is the slope. So B's leverage is
                $(@raised_y - @y[1]) / (@raised_t - @t[1]) = @own$. Its ordinary residual is $@e[1]$, and its
                leave-one-out residual is $@e[1] / (1 - @own) = @left_out[1]$.
            """,
        ),
    ],
)
def leave_one_out_by_hand(s):
    s.e = s.y - s.t
    s.own = (s.raised_y - s.y[1]) / (s.raised_t - s.t[1])
    s.left_out = s.e / (1 - np.array([s.leverage, s.own]))
    s.left_out_y = s.t[0] + s.left_out[0]


def two_folds(rng):
    """Each fold's activations lie 0.4 or 0.5 apart, so that its slope needs no rounding."""
    low = rng.integers(1, 4) + np.array([0, rng.integers(1, 4)])
    return {"z": np.append(low, low + rng.integers(4, 6, 2)) / 10, "t": rng.integers(1, 8, 4)}


def rms(values):
    return np.sqrt(np.mean(values**2))


def training_residuals(s):
    return np.polyval(np.polyfit(s.z, s.t, 1), s.z) - s.t


@problem(
    "Two-fold cross-validation",
    minutes=9,
    inputs=two_folds,
    wording=r"""
        A network has one fixed unit and a bias, so its output is $y = w z + b$. It is trained by least
        squares. At the points A, B, C and D, the activations $z$ are $@z[0]$, $@z[1]$, $@z[2]$ and $@z[3]$,
        and the targets $t$ are $@t[0]$, $@t[1]$, $@t[2]$ and $@t[3]$. In a two-fold cross-validation, one
        fold holds A and C, and the other holds B and D.
    """,
    parts=[
        Part(
            "Find the residual $y - t$ that the cross-validation records for A.",
            points=2,
            answer=lambda s: s.e[0],
            mistakes={
                "A point is predicted by the fit to the other fold, not to its own.": lambda s: 0,
                "That comes from the fit to all four points, which has seen A.": lambda s: training_residuals(
                    s
                )[0],
                "The residual is the output minus the target, not the reverse.": lambda s: -s.e[0],
            },
            solution=r"""
                A is predicted from B and D alone. Two parameters fit two points exactly, so
                $w = (@t[3] - @t[1]) / (@z[3] - @z[1]) = @w[1]$ and $b = @t[1] - @w[1] \cdot @z[1] = @b[1]$.
                The output at A is $@y[0]$, and the residual is $@y[0] - @t[0] = @e[0]$.
            """,
        ),
        Part(
            "Find the cross-validation error, as the root mean square of all four recorded residuals.",
            points=4,
            answer=lambda s: s.error,
            mistakes={
                "That is the mean square. Take its root.": lambda s: s.error**2,
                "Each fold takes its turn, so B and D have to be predicted too.": lambda s: rms(s.e[::2]),
                "That is the training error of the fit to all four points.": lambda s: rms(
                    training_residuals(s)
                ),
                "Divide the sum of squares by the number of points before you take the root.": lambda s: (
                    2 * s.error
                ),
            },
            solution=r"""
                The same fit outputs $@y[2]$ at C. The fit to A and C has $w = @w[0]$ and $b = @b[0]$, and
                outputs $@y[1]$ at B and $@y[3]$ at D. The four residuals are $@e[0]$, $@e[1]$, $@e[2]$ and
                $@e[3]$, so the error is $\sqrt{@squares / 4} = @error$. Both fits have a training error of
                $0$, which says nothing about new points.
            """,
        ),
    ],
)
def cross_validation_by_hand(s):
    require(s.z <= 1, "an activation is impossible")
    require(s.t[2:] != s.t[:2], "a fit is level")
    s.w = (s.t[2:] - s.t[:2]) / (s.z[2:] - s.z[:2])
    s.b = s.t[:2] - s.w * s.z[:2]
    other = [1, 0, 1, 0]
    s.y = s.w[other] * s.z + s.b[other]
    s.e = s.y - s.t
    require((abs(s.e) > 0.05) & (abs(s.e) < 5), "a residual is zero, or huge")
    s.squares = s.e @ s.e
    s.error = np.sqrt(s.squares / 4)


@problem(
    "Trading bias for variance",
    minutes=12,
    inputs=lambda rng: {
        "z": rng.choice(np.arange(2, 10), 3, replace=False) / 10,
        "true": rng.choice([1.5, 2, 2.5, 3]),
        "noise": rng.choice([1.5, 2, 2.5]),
        "strength": rng.choice([0.3, 0.4, 0.5, 0.6, 0.8]),
    },
    wording=r"""
        A network has one unit and no bias term, so its output is $y = w z$. At three fixed training inputs,
        the activations $z$ are $@z[0]$, $@z[1]$ and $@z[2]$. Each target is $t = @true\, z + \varepsilon$,
        with independent noise $\varepsilon$ of mean $0$ and standard deviation $@noise$. Training minimizes
        $\frac12 \sum (y - t)^2 + \frac12 \lambda w^2$. Consider the prediction at the unit's center, where
        $z = 1$, over all draws of the noise.
    """,
    parts=[
        Part(
            r"Find its squared bias for $\lambda = @strength$.",
            points=3,
            answer=lambda s: s.bias2,
            mistakes={
                "The noise averages out, but the penalty still pulls the weight toward 0.": lambda s: 0,
                "The bias has to be squared.": lambda s: s.mean - s.true,
                "The bias is the average prediction minus the truth.": lambda s: s.mean**2,
            },
            solution=r"""
                The prediction is $w = \sum z t / (\sum z^2 + \lambda)$, with $\sum z^2 = @zz$. The noise
                averages to zero, so the average $w$ is $@true \cdot @zz / @bottom = @mean$. The squared bias
                is $(@mean - @true)^2 = @bias2$.
            """,
        ),
        Part(
            r"Find its variance for $\lambda = @strength$.",
            points=3,
            answer=lambda s: s.variance,
            mistakes={
                "A factor is squared in a variance, and so is the whole denominator.": lambda s: (
                    s.variance * s.bottom
                ),
                "The noise's variance is the square of its standard deviation.": lambda s: (
                    s.variance / s.noise
                ),
                "That is the variance with no penalty.": lambda s: s.plain,
            },
            solution=r"""
                Each target enters $w$ with the factor $z / @bottom$. The variances of independent terms add,
                each times its factor squared. So the variance is
                $@noise^2 \cdot @zz / @bottom^2 = @variance$.
            """,
            tolerance=0.02,
        ),
        Part(
            r"By how much is its expected squared error lower for $\lambda = @strength$ than for $\lambda = 0$?",
            points=2,
            answer=lambda s: s.gain,
            mistakes={
                "That is the fall in the variance, but the squared bias has risen.": lambda s: (
                    s.plain - s.variance
                ),
                "That is the error with no penalty, and not yet the difference.": lambda s: s.plain,
            },
            solution=r"""
                With $\lambda = 0$, the same formulas give no bias, and the variance
                $@noise^2 / @zz = @plain$. The noise of a new target adds equally to both errors. So ridge
                gains $@plain - @variance - @bias2 = @gain$: it removes more variance than it adds squared bias.
            """,
            tolerance=0.02,
        ),
    ],
)
def ridge_bias_and_variance(s):
    s.zz = s.z @ s.z
    require(s.zz > 0.6, "the unit is hardly active")
    s.bottom = s.zz + s.strength
    s.mean = s.true * s.zz / s.bottom
    s.bias2 = (s.mean - s.true) ** 2
    s.variance = s.noise**2 * s.zz / s.bottom**2
    s.plain = s.noise**2 / s.zz
    s.gain = s.plain - s.variance - s.bias2
    require(s.gain > 0.1, "the ridge does not help")


after_cross_validation = choice(
    "After cross-validation",
    question="Five-fold cross-validation has chosen a width. Which network with that width should we use?",
    right="A new one, fitted to all five folds together.",
    because="The five fits served only to score the width. Each of them saw just four fifths of the rows.",
    wrong={
        "Of the five, the one with the lowest error.": "Its fold was probably just the easiest, "
        "and it has not seen a fifth of the rows.",
        "Any of the five, since their weights are equal.": "Each was fitted to different rows, "
        "so their weights differ.",
        "A new one, fitted to the fold that scored best.": "That throws away four fifths of the rows.",
    },
)

blame_for_overfitting = choice(
    "Which term is too large?",
    question="A network passes through all of its noisy training targets. Its mean squared test error is ten "
    "times the variance of the noise. What most likely makes up the bulk of that error?",
    right="The variance of its predictions.",
    because="It follows the noise, so each new sample would give quite another curve. Ridge would help.",
    wrong={
        "The squared bias of its predictions.": "Bias is the error of the average fit, "
        "and the average of such flexible fits is usually near the truth.",
        "The noise in the test targets.": "That adds only its own variance, which is a tenth of this error.",
        "The error on the training targets.": "That is zero here, and it is not a term of the test error.",
    },
)

leave_one_out_after_selection = choice(
    "Is leave-one-out fair?",
    question="Centers are picked from many candidates, so as to fit all the training targets well. Then each "
    "row is left out in turn, and only the weights are fitted again. How does this leave-one-out error tend "
    "to compare with the error on new data?",
    right="It is too low, since each target helped to pick the centers.",
    because="This is leakage. For a fair estimate, every step that uses the targets must be repeated without "
    "the left-out row.",
    wrong={
        "It is fair, since no row is used to fit its own weights.": "The row is left out of the weights, "
        "but its target has already influenced the centers.",
        "It is too high, since each fit has one row fewer.": "One row fewer makes little difference, "
        "and the leak through the centers works the other way.",
        "It is fair, since every row is left out exactly once.": "That makes the estimate less noisy, "
        "but it does not undo the targets' part in picking the centers.",
    },
)

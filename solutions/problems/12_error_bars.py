"""Problems to do by hand on lesson 12."""

import numpy as np

from rbf_teach.problems import Part, choice, problem


@problem(
    "The posterior of one weight",
    minutes=9,
    inputs=lambda rng: {
        "z": rng.choice(np.arange(2, 10), 2, replace=False) / 10,
        "t": rng.choice([1, 2, 3, 4], 2, replace=False),
        "alpha": rng.choice([0.2, 0.4, 0.5, 0.8]),
        "beta": rng.choice([2, 2.5, 4, 5]),
        "new": rng.choice([0.5, 0.6, 0.7, 0.8]),
    },
    wording=r"""
        A network has one unit and no bias, so its output is $y = w z$. The prior of $w$ is Gaussian, with mean
        $0$ and precision $\alpha = @alpha$. Each target is the output plus independent Gaussian noise, with
        mean $0$ and precision $\beta = @beta$. At two training points, the activations $z$ are $@z[0]$ and
        $@z[1]$, and the targets are $@t[0]$ and $@t[1]$.
    """,
    parts=[
        Part(
            "Find the posterior variance of $w$.",
            points=2,
            answer=lambda s: s.variance,
            mistakes={
                "That is the precision, which is one over the variance.": lambda s: s.A,
                "The prior adds its precision too.": lambda s: 1 / (s.beta * s.zz),
                "The data's term has to be multiplied by the noise precision.": lambda s: (
                    1 / (s.alpha + s.zz)
                ),
            },
            solution=r"""
                The precisions of the prior and of the data add up, so $A = \alpha + \beta \sum z^2$. That is
                $@alpha + @beta \cdot @zz = @A$, and the variance is $1 / @A = @variance$.
            """,
        ),
        Part(
            "Find the posterior mean of $w$.",
            points=2,
            answer=lambda s: s.mean,
            mistakes={
                "That is plain least squares, but the prior pulls the weight toward 0.": lambda s: (
                    s.zt / s.zz
                ),
                "The noise precision multiplies the numerator too.": lambda s: s.zt / s.A,
                "The ridge strength is α/β, and not α.": lambda s: s.zt / (s.zz + s.alpha),
            },
            solution=r"""
                With $\sum z t = @zt$, the mean $\beta \sum z t / A$ is $@beta \cdot @zt / @A = @mean$. Ridge
                regression with $\lambda = \alpha / \beta$ gives the same weight.
            """,
            tolerance=0.015,
        ),
        Part(
            "Find the predictive variance of a new target, at an input where $z = @new$.",
            points=2,
            answer=lambda s: s.v,
            mistakes={
                "That is the model uncertainty alone. A new target has noise too.": lambda s: s.model,
                "The activation is squared in the output's variance.": lambda s: 1 / s.beta + s.new / s.A,
                "The noise's variance is 1/β, and not β.": lambda s: s.beta + s.model,
            },
            solution=r"""
                The output $w z$ has the variance $z^2 / A = @new^2 / @A = @model$. The noise of a new target
                is independent of it, so their variances add: $v = 1 / @beta + @model = @v$.
            """,
        ),
    ],
)
def posterior_of_one_weight(s):
    s.zz, s.zt = s.z @ s.z, s.z @ s.t
    s.A = s.alpha + s.beta * s.zz
    s.variance = 1 / s.A
    s.mean = s.beta * s.zt / s.A
    s.model = s.new**2 / s.A
    s.v = 1 / s.beta + s.model


error_bars_far_away = choice(
    "Error bars far away",
    question="A Bayesian network has Gaussian units and a bias, and all its centers lie among the data. What "
    "does the predictive variance of a new target do as the input moves ever farther from the data?",
    right="It levels off, at the noise plus the bias's variance.",
    because="Every activation falls to $0$, so the output is the bias. The band can be narrower there than in "
    "a gap in the data, although we know less.",
    wrong={
        "It keeps growing, with the distance from the data.": "It ought to, but every curve that this "
        "network can draw is flat far from the centers.",
        "It levels off, at the noise plus the prior's variance.": "A weight's uncertainty counts only where "
        "its unit is active, and the data have narrowed down the bias.",
        "It falls to zero, along with all the activations.": "The noise remains, "
        "and so does the uncertainty of the bias.",
    },
)

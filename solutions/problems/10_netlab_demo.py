"""Problems to do by hand on lesson 10."""

import numpy as np

from rbf_teach.problems import Part, choice, problem, require


@problem(
    "Reading a Netlab network",
    minutes=9,
    inputs=lambda rng: {
        "c": np.sort(rng.choice(np.arange(-2, 4), 2, replace=False)),
        "wi": rng.choice([0.5, 2, 3, 4], 2, replace=False),
        "w2": rng.choice([-2, -1.5, 0.5, 1.5, 2], 2, replace=False),
        "b2": rng.choice([-1, -0.5, 0.5, 1]),
        "x": rng.integers(-15, 26) / 10,
        "sizes": rng.integers([2, 5, 2], [7, 16, 5]),
    },
    wording=r"""
        A Netlab network has one input, two hidden units and one linear output. Its field `c` holds $@c[0]$ and
        $@c[1]$, `w2` holds $@w2[0]$ and $@w2[1]$, and `b2` is $@b2$. Use Netlab's own conventions throughout.
    """,
    parts=[
        Part(
            "The units are Gaussians, and `wi` holds $@wi[0]$ and $@wi[1]$. Find the output at $x = @x$.",
            points=3,
            answer=lambda s: s.y,
            mistakes={
                "The field wi is σ² already, and you squared it.": lambda s: s.z ** (1 / s.wi) @ s.w2 + s.b2,
                "The exponent's denominator is twice wi, and you left out the 2.": lambda s: (
                    s.z**2 @ s.w2 + s.b2
                ),
                "The bias b2 is missing.": lambda s: s.y - s.b2,
            },
            solution=r"""
                The field `wi` is $\sigma^2$, so each squared distance is divided by twice `wi`. The squared
                distances are $@n2[0]$ and $@n2[1]$. So the activations are $\exp(-@exponent[0]) = @z[0]$ and
                $\exp(-@exponent[1]) = @z[1]$. The output is
                $@w2[0] \cdot @z[0] + @w2[1] \cdot @z[1] + @b2 = @y$.
            """,
        ),
        Part(
            "The units are thin-plate splines (`tps`) instead. Find the second unit's activation at $x = @x$.",
            points=2,
            answer=lambda s: s.spline,
            mistakes={
                "That is the textbook's r² log r. Netlab takes the logarithm of something else.": lambda s: (
                    s.spline / 2
                ),
                "You took the logarithm to base 10. MATLAB's log is the natural one.": lambda s: (
                    s.spline / np.log(10)
                ),
                "Netlab's splines have no width, so wi plays no part.": lambda s: (
                    s.n2[1] / s.wi[1] * np.log(s.n2[1] / s.wi[1])
                ),
            },
            solution=r"""
                Netlab works with squared distances, and its spline is $r^2 \log r^2$, twice the textbook's. With
                the natural logarithm, this is $@n2[1] \cdot @log_n2 = @spline$.
            """,
            tolerance=0.01,
        ),
        Part(
            "Another Netlab network has $@sizes[0]$ inputs, $@sizes[1]$ thin-plate splines and $@sizes[2]$ outputs. "
            "Find its number of parameters, `nwts`.",
            points=1,
            answer=lambda s: s.nwts,
            mistakes={
                "That is the count for Gaussians. Netlab's splines have no widths.": lambda s: (
                    s.nwts + s.sizes[1]
                ),
                "Despite its name, nwts counts the centers too.": lambda s: s.nwts - s.counts[0],
                "The biases are missing.": lambda s: s.nwts - s.counts[2],
            },
            solution=r"""
                There are $@counts[0]$ center coordinates, $@counts[1]$ weights and $@counts[2]$ biases. The splines
                have no widths, so the total is $@nwts$.
            """,
        ),
    ],
)
def reading_a_netlab_network(s):
    s.n2 = (s.x - s.c) ** 2
    s.exponent = s.n2 / (2 * s.wi)
    s.z = np.exp(-s.exponent)
    require((s.z > 0.05) & (s.z < 1), "a unit is silent, or x is its center")
    s.y = s.z @ s.w2 + s.b2
    require(s.n2[1] < 7, "the squared distance magnifies the rounding of its logarithm")
    s.log_n2 = np.log(s.n2[1])
    s.spline = s.n2[1] * s.log_n2
    d, H, M = s.sizes
    s.counts = [H * d, H * M, M]
    s.nwts = sum(s.counts)


@problem(
    "Netlab's widths",
    minutes=9,
    inputs=lambda rng: {
        "c": np.cumsum(rng.integers([-12, 5, 2, 2], [3, 14, 11, 11])) / 10,
        "scale": rng.choice([0.5, 1.5, 2, 3]),
    },
    wording=r"""
        Netlab has placed four Gaussian units on a line, at $@c[0]$, $@c[1]$, $@c[2]$ and $@c[3]$. It now sets their
        widths, by the rule that slot $7$ of its options chooses.
    """,
    parts=[
        Part(
            "Slot $7$ holds its default, $0$. Find the number that Netlab stores in `wi`.",
            points=1,
            answer=lambda s: s.wi,
            mistakes={
                "That is the width σ, which is not what wi holds.": lambda s: s.span,
                "The default rule looks at all pairs of centers, not only at neighbors.": lambda s: (
                    np.diff(s.c).max() ** 2
                ),
            },
            solution=r"""
                By default, $\sigma$ is the largest distance between two centers, $@span$. The field `wi` holds
                $\sigma^2 = @wi$.
            """,
        ),
        Part(
            "With that default, find the first unit's activation at the second center.",
            points=2,
            answer=lambda s: s.z,
            mistakes={
                "The exponent's denominator is twice wi, and you left out the 2.": lambda s: s.z**2,
                "You divided by twice the width, and not by twice its square.": lambda s: s.z**s.span,
            },
            solution=r"""
                It is $\exp(-@gaps[0]^2 / (2 \cdot @wi)) = \exp(-@exponent) = @z$. Even at the farthest center it is
                still $\exp(-1/2) = 0.607$. Such wide units are much alike, so the design matrix is ill-conditioned.
            """,
        ),
        Part(
            r"Slot $7$ holds $@scale$ instead. Find the width $\sigma$ of the units.",
            points=3,
            answer=lambda s: s.sigma,
            mistakes={
                "That is wi, which is not the width itself.": lambda s: s.new_wi,
                "The number in slot 7 multiplies σ², not σ.": lambda s: s.scale * np.sqrt(s.mean),
                "Square the distances before you take their mean.": lambda s: (
                    np.sqrt(s.scale) * s.nearest.mean()
                ),
                "Take one distance for each center, and not one for each gap.": lambda s: np.sqrt(
                    s.scale * np.mean(s.gaps**2)
                ),
            },
            solution=r"""
                Now `wi` is $@scale$ times the mean squared distance from a center to its nearest neighbor.
                These distances are $@nearest$, and their squares have the mean $@mean$.
                So $\sigma^2 = @scale \cdot @mean = @new_wi$, and $\sigma = @sigma$.
            """,
        ),
    ],
)
def netlab_widths_by_hand(s):
    s.span = s.c[-1] - s.c[0]
    s.wi = s.span**2
    s.gaps = np.diff(s.c)
    s.exponent = s.gaps[0] ** 2 / (2 * s.wi)
    s.z = np.exp(-s.exponent)
    s.nearest = np.array([s.gaps[0], s.gaps[:2].min(), s.gaps[1:].min(), s.gaps[2]])
    s.mean = np.mean(s.nearest**2)
    s.new_wi = s.scale * s.mean
    s.sigma = np.sqrt(s.new_wi)


very_wide_gaussians = choice(
    "Very wide Gaussians",
    question="Fifteen Gaussians are each as wide as the whole range of the inputs, so they are nearly flat. Their "
    "weights are fitted by least squares, with no penalty, to a noisy sine. What does the fit look like?",
    right="Nearly a polynomial, with very large weights.",
    because="Each wide Gaussian is a power series whose terms shrink quickly. Large weights of both signs cancel "
    "the low powers, and so bring out the higher ones.",
    wrong={
        "Nearly a constant, with very small weights.": (
            "Each unit is nearly constant, but large weights magnify the small differences between the units."
        ),
        "Nearly a straight line, with equal weights.": (
            "Least squares is free to choose huge weights of both signs, and these can make the curve bend."
        ),
        "A row of bumps, with the targets as weights.": "That is what very narrow Gaussians on the points would give.",
    },
)

lowest_training_error = choice(
    "The lowest training error",
    question=r"Three networks are fitted to $20$ points whose noise has the standard deviation $0.2$. Their training "
    r"errors $E = \frac12 \sum (y - t)^2$ are $2.4$, $0.3$ and $0.001$. Which probably predicts new points best?",
    right="The second, since its error is near that of the noise.",
    because=r"The true function itself would have about $E = \frac12 \cdot 20 \cdot 0.2^2 = 0.4$. The first network "
    "is far above that, and the third can be so far below it only by fitting the noise.",
    wrong={
        "The third, since its error is the lowest of them all.": (
            "An error far below that of the noise means that the network has fitted the noise."
        ),
        "The first, since it is the least likely to have overfitted.": (
            "Its error is far above that of the noise, so it misses much of the function itself."
        ),
        "All alike, since the same noise limits each of them.": (
            "The noise sets the lowest possible test error, but a network can be far worse than that."
        ),
    },
)

"""Problems to do by hand on lesson 03."""

import numpy as np

from rbf_teach.problems import Part, choice, problem, require

NO_TWO = "The exponent's denominator is 2σ², and you left out the 2."


@problem(
    "Counting parameters",
    minutes=6,
    inputs=lambda rng: {
        "d": rng.integers(2, 10),
        "H": rng.integers(5, 21),
        "M": rng.integers(2, 6),
        "N": 10 * rng.integers(5, 21),
    },
    wording=r"""
        An RBF network has $@d$ inputs, $@H$ Gaussian units and $@M$ outputs. Each unit has one width of its own,
        and each output has a bias. The network is trained on $@N$ points.
    """,
    parts=[
        Part(
            "How many parameters does it have in all?",
            points=2,
            answer=lambda s: s.total,
            mistakes={
                "The widths are missing.": lambda s: s.total - s.H,
                "The biases are missing.": lambda s: s.total - s.M,
                "A center is a point, and has a coordinate for each input.": lambda s: (
                    s.total - s.H * (s.d - 1)
                ),
                "The arrows into the hidden layer carry no weights.": lambda s: s.total + s.H * s.d,
            },
            solution=r"""
                The centers have $@H \cdot @d = @coordinates$ coordinates, and there are $@H$ widths,
                $@H \cdot @M = @weights$ weights and $@M$ biases. That makes $@total$. The number of points plays
                no part.
            """,
        ),
        Part(
            "In two-stage training, how many of the parameters does least squares compute?",
            points=1,
            answer=lambda s: s.linear,
            mistakes={
                "Least squares computes the biases too.": lambda s: s.weights,
                "Each output has its own weights and its own bias.": lambda s: s.H + 1,
                "The widths are inside the exponential, so the first stage sets them.": lambda s: (
                    s.linear + s.H
                ),
            },
            solution=r"""
                It computes those in which the outputs are linear, the weights and the biases:
                $@weights + @M = @linear$.
            """,
        ),
        Part(
            "The outputs at all the training points are one matrix product: the design matrix times a matrix of "
            "the weights and biases. How many entries does the design matrix have?",
            points=1,
            answer=lambda s: s.entries,
            mistakes={
                "That counts the activations alone. The biases need something to multiply.": lambda s: (
                    s.N * s.H
                ),
                "All the biases share one column of ones.": lambda s: s.N * (s.H + s.M),
                "Its columns belong to the hidden units, not to the inputs.": lambda s: s.N * (s.d + 1),
            },
            solution=r"""
                It has a row for each point, a column for each unit, and one column of ones that serves all the
                biases. So it has $@N \cdot (@H + 1) = @entries$ entries.
            """,
        ),
    ],
)
def parameters_by_hand(s):
    s.coordinates, s.weights = s.H * s.d, s.H * s.M
    s.linear = s.weights + s.M
    s.total = s.coordinates + s.H + s.linear
    s.entries = s.N * (s.H + 1)


@problem(
    "A forward pass",
    minutes=7,
    inputs=lambda rng: {
        "x": rng.integers(-2, 4, 2),
        "c": rng.integers(-2, 4, (2, 2)),
        "sigma": rng.choice([1.5, 2, 2.5], 2, replace=False),
        "w": rng.choice([-3, -2, 2, 3], 2, replace=False),
        "b": rng.choice([-1, -0.5, 0.5, 1]),
    },
    wording=r"""
        A network has two Gaussian units, $G(r) = \exp(-r^2 / (2\sigma^2))$. Their centers are $@c[0]$ and
        $@c[1]$, their widths are $@sigma[0]$ and $@sigma[1]$, and their weights are $@w[0]$ and $@w[1]$. The
        bias is $@b$.
    """,
    parts=[
        Part(
            r"Find the first unit's activation at $\mathbf x = @x$.",
            points=2,
            answer=lambda s: s.z[0],
            mistakes={
                NO_TWO: lambda s: s.z[0] ** 2,
                "The distance has to be squared.": lambda s: np.exp(
                    -np.sqrt(s.r2[0]) / (2 * s.sigma[0] ** 2)
                ),
                "The width has to be squared.": lambda s: s.z[0] ** s.sigma[0],
            },
            solution=r"""
                The difference from the first center is $@gap[0]$, so $r^2 = @r2[0]$, and
                $z_1 = \exp(-@r2[0] / (2 \cdot @sigma[0]^2)) = \exp(-@exponent[0]) = @z[0]$.
            """,
        ),
        Part(
            r"Find the network's output at $\mathbf x = @x$.",
            points=3,
            answer=lambda s: s.y,
            mistakes={
                "The bias is missing.": lambda s: s.y - s.b,
                NO_TWO: lambda s: s.z**2 @ s.w + s.b,
                "The weights multiply the activations, not the distances.": lambda s: s.r2**0.5 @ s.w + s.b,
            },
            solution=r"""
                For the second unit, $r^2 = @r2[1]$, and
                $z_2 = \exp(-@r2[1] / (2 \cdot @sigma[1]^2)) = \exp(-@exponent[1]) = @z[1]$.
                So $y = w_1 z_1 + w_2 z_2 + b = @w[0] \cdot @z[0] + @w[1] \cdot @z[1] + @b = @y$.
            """,
        ),
    ],
)
def forward_pass_by_hand(s):
    require(np.any(s.c[0] != s.c[1]), "the centers coincide")
    s.gap = s.x - s.c
    s.r2 = (s.gap**2).sum(axis=1)
    s.exponent = s.r2 / (2 * s.sigma**2)
    s.z = np.exp(-s.exponent)
    require((s.z > 0.05) & (s.z < 1), "a unit is silent, or x is its center")
    s.y = s.z @ s.w + s.b


def three_readings(rng):
    far, peak = np.sort(rng.choice(np.arange(1, 21), 2, replace=False))
    c = rng.integers(1, 6)
    return {
        "far": far,
        "peak": peak,
        "c": c,
        "x": c + rng.integers(2, 5),
        "y": round(far + (peak - far) * rng.integers(20, 56) / 100, 1),
    }


@problem(
    "Reading a network from its curve",
    minutes=7,
    inputs=three_readings,
    wording=r"""
        A network has one input, one Gaussian unit, $G(r) = \exp(-r^2 / (2\sigma^2))$, and one output with a bias.
        Its largest output is $@peak$, at $x = @c$. Its output is $@y$ at $x = @x$, and approaches $@far$ as $x$
        grows without limit.
    """,
    parts=[
        Part(
            "Find the unit's weight.",
            points=2,
            answer=lambda s: s.w,
            mistakes={
                "The largest output includes the bias.": lambda s: s.peak,
                "That is the bias, which is what remains far from the center.": lambda s: s.far,
            },
            solution=r"""
                Far from the center the activation is $0$, so the bias is $b = @far$. The output is largest at the
                center, where the activation is $1$. So $c = @c$, and $w = @peak - @far = @w$.
            """,
        ),
        Part(
            r"Find the unit's width $\sigma$.",
            points=3,
            answer=lambda s: s.sigma,
            mistakes={
                "Take the bias away from the outputs before you compare them.": lambda s: (
                    s.r / np.sqrt(-2 * np.log(s.y / s.peak))
                ),
                "The distance is measured from the center, not from 0.": lambda s: s.sigma * s.x / s.r,
                NO_TWO: lambda s: s.sigma * np.sqrt(2),
                "That is the square of the width. One step is left.": lambda s: s.sigma2,
            },
            solution=r"""
                At $x = @x$ the activation is $(y - b) / w = (@y - @far) / @w = @z$, and the distance from the center
                is $@r$. Take the natural logarithm: $-@r^2 / (2\sigma^2) = -@exponent$.
                So $\sigma^2 = @r^2 / (2 \cdot @exponent) = @sigma2$, and $\sigma = @sigma$.
            """,
        ),
    ],
)
def network_from_its_curve(s):
    s.w = s.peak - s.far
    require(s.w > 1, "the weight makes a step trivial")
    s.r = s.x - s.c
    s.z = (s.y - s.far) / s.w
    s.exponent = -np.log(s.z)
    s.sigma2 = s.r**2 / (2 * s.exponent)
    s.sigma = np.sqrt(s.sigma2)


@problem(
    "Lowering the error",
    minutes=12,
    inputs=lambda rng: {
        "z": rng.choice(np.arange(2, 10), 3, replace=False) / 10,
        "t": rng.choice(np.arange(1, 7), 3, replace=False),
        "w": rng.integers(2, 5),
        "b": rng.choice([-1, 0.5, 1, 2]),
    },
    wording=r"""
        A network has one hidden unit, with the weight $w = @w$, and one output, with the bias $b = @b$. At three
        points, the unit's activations are $@z[0]$, $@z[1]$ and $@z[2]$, and the targets are $@t[0]$, $@t[1]$ and
        $@t[2]$. The error is $E = \frac12 \sum (y - t)^2$, for outputs $y$ and targets $t$.
    """,
    parts=[
        Part(
            "Find $E$.",
            points=2,
            answer=lambda s: s.E,
            mistakes={
                "The factor ½ is missing.": lambda s: 2 * s.E,
                "The error is a sum, and is not divided by the number of points.": lambda s: s.E / 3,
                "The bias is missing from the outputs.": lambda s: ((s.e - s.b) ** 2).sum() / 2,
                "Square each residual before you add them.": lambda s: s.e.sum() ** 2 / 2,
            },
            solution=r"""
                The outputs $y = w z + b$ are $@y$, so the residuals $y - t$ are $@e$.
                Their squares add up to $@squares$, and $E = @E$.
            """,
        ),
        Part(
            "The weight stays at $@w$. Which bias makes $E$ smallest?",
            points=3,
            answer=lambda s: s.best_b,
            mistakes={
                "That is the change in the bias, and not its new value.": lambda s: s.best_b - s.b,
                "You moved the bias the wrong way, which raises the error.": lambda s: 2 * s.b - s.best_b,
                "The mean target would be best if the unit added nothing to the outputs.": lambda s: (
                    s.t.mean()
                ),
            },
            solution=r"""
                $E$ is a parabola in $b$, and is lowest where its slope, $\sum (w z + b - t)$, is zero.
                So $3 b = \sum t - w \sum z$, which is $@sum_t - @w \cdot @sum_z = @left$, and $b = @best_b$.
            """,
        ),
        Part(
            "Now the bias stays at $@b$ instead. Which weight makes $E$ smallest?",
            points=3,
            answer=lambda s: s.best_w,
            mistakes={
                "Take the bias away from the targets first.": lambda s: s.z @ s.t / s.zz,
                "That makes the residuals add up to 0. The slope in w also multiplies each by its activation.": (
                    lambda s: (s.t - s.b).sum() / s.sum_z
                ),
                "That is the change in the weight, and not its new value.": lambda s: s.best_w - s.w,
            },
            solution=r"""
                $E$ is a parabola in $w$ too, with the slope $\sum z (w z + b - t)$. This is zero when
                $w \sum z^2 = \sum z (t - b)$. The differences $t - b$ are $@lowered$, and so
                $w = @zt / @zz = @best_w$.
            """,
        ),
    ],
)
def lowering_the_error(s):
    s.y = s.w * s.z + s.b
    s.e = s.y - s.t
    s.lowered = s.t - s.b
    require((abs(s.e) > 0.01) & (s.lowered != 0), "a zero makes a step trivial")
    s.squares = s.e @ s.e
    s.E = s.squares / 2
    s.sum_t, s.sum_z = s.t.sum(), s.z.sum()
    s.left = s.sum_t - s.w * s.sum_z
    s.best_b = s.left / 3
    s.zt, s.zz = s.z @ s.lowered, s.z @ s.z
    s.best_w = s.zt / s.zz


def near_and_far(rng):
    """Draw a center, and a point on each side of it. The nearer point has the higher target."""
    c, low = rng.integers(-2, 6), rng.integers(1, 7)
    return {
        "c": c,
        "x": c + rng.choice([-1, 1]) * np.array([rng.choice([1, 1.5, 2]), -rng.integers(3, 6)]),
        "t": low + np.array([rng.choice([1.5, 2, 2.5, 3]), 0]),
        "sigma": rng.choice([1.5, 2, 2.5]),
    }


def weight_through(t, z):
    return (t[0] - t[1]) / (z[0] - z[1])


@problem(
    "Through two points",
    minutes=10,
    inputs=near_and_far,
    wording=r"""
        A network has one input, one Gaussian unit, $G(r) = \exp(-r^2 / (2\sigma^2))$, and one output with a bias.
        The center is $c = @c$, and the width is $\sigma = @sigma$. The output must be exactly $@t[0]$ at
        $x = @x[0]$, and exactly $@t[1]$ at $x = @x[1]$.
    """,
    parts=[
        Part(
            "Find the unit's weight.",
            points=4,
            answer=lambda s: s.w,
            mistakes={
                "The bias is missing from your equations.": lambda s: s.t[0] / s.z[0],
                "The distance has to be squared.": lambda s: weight_through(s.t, np.exp(-s.r / s.spread)),
                NO_TWO: lambda s: weight_through(s.t, s.z**2),
            },
            solution=r"""
                The distances from the center are $@r[0]$ and $@r[1]$, and $2\sigma^2 = @spread$. So the
                activations are $\exp(-@exponent[0]) = @z[0]$ and $\exp(-@exponent[1]) = @z[1]$. With these fixed,
                the output is linear in the weight and the bias: $@z[0] w + b = @t[0]$ and $@z[1] w + b = @t[1]$.
                Subtracting gives $@slope w = @rise$, so $w = @w$.
            """,
            tolerance=0.01,
        ),
        Part(
            "Find the bias.",
            points=1,
            answer=lambda s: s.b,
            mistakes={
                "At the farther point the activation is small, but it is not 0.": lambda s: s.t[1],
                "Check the sign: a term changes its sign when it moves to the other side.": lambda s: (
                    s.t[1] + s.z[1] * s.w
                ),
                "The weight has to be multiplied by the activation.": lambda s: s.t[0] - s.w,
            },
            solution=r"The second equation gives $b = @t[1] - @z[1] w$, so $b = @b$.",
            tolerance=0.01,
        ),
        Part(
            "Find the largest output that this network gives for any $x$.",
            points=2,
            answer=lambda s: s.peak,
            mistakes={
                "A network does not average its targets, so its output can exceed them.": lambda s: s.t[0],
                "The bias is missing from the output.": lambda s: s.w,
            },
            solution=r"""
                The weight is positive, so the output is largest at the center, where the activation is $1$.
                There it is $w + b = @w + @b = @peak$, which is higher than both targets.
            """,
            tolerance=0.01,
        ),
    ],
)
def through_two_points(s):
    s.r = abs(s.x - s.c)
    s.spread = 2 * s.sigma**2
    s.exponent = s.r**2 / s.spread
    s.z = np.exp(-s.exponent)
    s.slope, s.rise = s.z[0] - s.z[1], s.t[0] - s.t[1]
    require(s.slope > 0.5, "the activations are so alike that rounding spoils the weight")
    s.w = s.rise / s.slope
    s.b = s.t[1] - s.z[1] * s.w
    s.peak = s.w + s.b


arrows_into_a_unit = choice(
    "The arrows into a hidden unit",
    question="In the diagram of an RBF network, an arrow leads from each input to each hidden unit. "
    "What does such an arrow do?",
    right="It delivers the input without any change.",
    because="A hidden unit stores a center, and computes the distance of the whole point from it. "
    "Only the arrows into the outputs carry weights.",
    wrong={
        "It multiplies the input by a learned weight.": (
            "That is how an MLP works. An RBF unit computes a distance, not a weighted sum."
        ),
        "It multiplies the input by a coordinate of the center.": (
            "That would give a dot product. The unit subtracts its center from the point."
        ),
        "It applies a Gaussian to the input.": (
            "The radial function is applied once, inside the unit, to the distance of the whole point."
        ),
    },
)

what_universal_means = choice(
    "What universal approximation promises",
    question="A function is continuous on the whole line. What does the universal approximation theorem promise "
    "about Gaussian networks, for a given tolerance?",
    right="Some network stays that close to it between $0$ and $1$.",
    because="The theorem says that a good network exists, on a closed and bounded set. It does not say how large "
    "that network is, or how to find it.",
    wrong={
        "Some network stays that close to it on the whole line.": (
            "The set must be bounded. Far from its centers, a Gaussian network is constant."
        ),
        "Training finds a network that close to it between $0$ and $1$.": (
            "The theorem says that a network exists, and nothing about finding it from data."
        ),
        "Any large network stays that close to it between $0$ and $1$.": (
            "Size is not enough. The centers, widths and weights must suit the function too."
        ),
    },
)

far_from_the_centers = choice(
    "Far from the centers",
    question="A network of narrow Gaussians fits a rising straight line well, from $x = 0$ to $x = 1$. "
    "What is its output at $x = 100$?",
    right="About the value of its bias.",
    because="Every activation is practically $0$ there, so the bias is all that is left of the sum.",
    wrong={
        "About the line's value at $100$.": "Universal approximation holds on a bounded region, and not beyond.",
        "About the line's value at $1$.": "The last unit's activation does not stay level. It falls to 0.",
        "About zero, whatever it learned.": "The activations are 0, but the bias is still added.",
    },
)

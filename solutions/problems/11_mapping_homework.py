"""Problems to do by hand on lesson 11."""

import numpy as np

from rbf_teach.problems import Part, choice, problem, require


def sigmoid(a):
    return 1 / (1 + np.exp(-a))


@problem(
    "One unit, three mappings",
    minutes=9,
    inputs=lambda rng: {
        "x": rng.integers(-2, 5, 2),
        "c": rng.choice([-2, -1, 1, 2], 2),
        "u": rng.permutation([0.6, 0.8]) * rng.choice([-1, 1], 2),
        "sigma": rng.choice([1.5, 2, 2.5, 3]),
    },
    wording=r"""
        A unit has the center $\mathbf c = @c$, the direction $\mathbf u = @u$ and the width $\sigma = @sigma$.
        For a point $\mathbf x$, let $a = \mathbf u^\top (\mathbf x - \mathbf c)$.
    """,
    parts=[
        Part(
            r"As a sigmoid unit, it gives $1 / (1 + e^{-a/\sigma})$. Find this at $\mathbf x = @x$.",
            points=2,
            answer=lambda s: s.step,
            mistakes={
                "Check the sign of the exponent.": lambda s: 1 - s.step,
                "You did not divide by the width.": lambda s: sigmoid(s.a),
                "Subtract the center from the point first.": lambda s: sigmoid(s.u @ s.x / s.sigma),
            },
            solution=r"""
                The difference from the center is $@gap$. Its part along the direction is
                $a = @u[0] \cdot @gap[0] + @u[1] \cdot @gap[1] = @a$, so $a / \sigma = @scaled$.
                Then $e^{-a/\sigma} = @power$, and the feature is $1 / (1 + @power) = @step$.
            """,
        ),
        Part(
            r"As a tanh unit, it gives $\tanh(a / \sigma)$. Find this at the same point.",
            points=1,
            answer=lambda s: s.tanh,
            mistakes={
                "You did not divide by the width.": lambda s: np.tanh(s.a),
                "That is the tangent, and not the hyperbolic tangent.": lambda s: np.tan(s.scaled),
            },
            solution=r"The argument is the same as before, so the feature is $\tanh(@scaled) = @tanh$.",
        ),
        Part(
            r"As an RBF unit, it gives $\exp(-\lVert \mathbf x - \mathbf c \rVert^2 / (2\sigma^2))$. Among all "
            r"points at which the sigmoid unit has the same value as at $@x$, find the RBF unit's largest value.",
            points=3,
            answer=lambda s: s.bump,
            mistakes={
                "That is its value at the given point. Another of these points is nearer the center.": lambda s: (
                    np.exp(-s.gap @ s.gap / (2 * s.sigma**2))
                ),
                "That is its value at the center, where the sigmoid unit has another value.": lambda s: 1,
                "The exponent's denominator is 2σ², and you left out the 2.": lambda s: s.bump**2,
            },
            solution=r"""
                The sigmoid unit is constant on the line $a = @a$, which is perpendicular to $\mathbf u$. The RBF unit
                is largest at the point of this line that is nearest the center. Since $\mathbf u$ has length $1$,
                that point is $\lvert a \rvert$ away. So the value is $\exp(-@a^2 / (2 \cdot @sigma^2))$, which is
                $\exp(-@exponent) = @bump$.
            """,
        ),
    ],
)
def one_unit_three_mappings(s):
    s.gap = s.x - s.c
    require(s.gap != 0, "the point shares a coordinate with the center")
    s.a = s.u @ s.gap
    s.scaled = s.a / s.sigma
    require(abs(s.scaled) < 2, "the unit is saturated")
    s.power = np.exp(-s.scaled)
    s.step = 1 / (1 + s.power)
    s.tanh = np.tanh(s.scaled)
    s.exponent = s.a**2 / (2 * s.sigma**2)
    s.bump = np.exp(-s.exponent)


@problem(
    "The fourth corner",
    minutes=9,
    inputs=lambda rng: {
        "p": rng.integers(1, 4),
        "q": rng.integers(1, 4),
        "y": rng.choice(np.arange(2, 16), 3, replace=False) / 10 * [1, -1, 1],
        "wanted": -rng.integers(5, 16) / 10,
    },
    wording=r"""
        A classifier's output is a bias plus a weighted sum of the six features $x_1$, $x_1^2$, $x_1^3$, $x_2$,
        $x_2^2$ and $x_2^3$. The output is $@y[0]$ at $(-@p, @q)$, $@y[1]$ at $(@p, @q)$, and $@y[2]$ at $(@p, -@q)$.
    """,
    parts=[
        Part(
            "Find the output at $(-@p, -@q)$.",
            points=3,
            answer=lambda s: s.fourth,
            mistakes={
                "Opposite corners need not have equal outputs. XOR asks for that, but can this model give it?": (
                    lambda s: s.y[1]
                ),
                "The output need not change its sign with the point: it has a bias and even powers.": lambda s: (
                    -s.y[1]
                ),
                "Check the sign with which the output at the opposite corner enters.": lambda s: s.y.sum(),
            },
            solution=r"""
                Each feature depends on one coordinate, so $y = g_1(x_1) + g_2(x_2)$. The two ends of either diagonal
                hold the same four terms, so both diagonals have the same sum of outputs. The fourth output is
                therefore $@y[0] + @y[2] - @y[1] = @fourth$. It is positive, where XOR would need a negative one.
            """,
        ),
        Part(
            "A second classifier also has the feature $x_1 x_2$. It has the same outputs at the first three points, "
            "and the output $@wanted$ at $(-@p, -@q)$. Find the weight of $x_1 x_2$.",
            points=3,
            answer=lambda s: s.v,
            mistakes={
                "The new feature adds to the output at all four corners, not only at one.": lambda s: 4 * s.v,
                "Check the sign: on which diagonal is the new feature positive?": lambda s: -s.v,
                "The new feature changes the sums of both diagonals, not only of one.": lambda s: 2 * s.v,
            },
            solution=r"""
                Subtract the sum on one diagonal from the sum on the other, so that the old features and the bias
                cancel: $@y[1] + @wanted - @y[0] - @y[2] = @contrast$. The feature $x_1 x_2$ is $@product$ at both
                ends of the first diagonal, and $-@product$ at both ends of the second. So its weight is
                $@contrast / (4 \cdot @product) = @v$.
            """,
        ),
    ],
)
def the_fourth_corner(s):
    s.fourth = s.y[0] + s.y[2] - s.y[1]
    s.contrast = s.wanted - s.fourth
    s.product = s.p * s.q
    s.v = s.contrast / (4 * s.product)


tanh_against_sigmoid = choice(
    "Tanh against the sigmoid",
    question="A layer of tanh units and a layer of sigmoid units have the same centers, directions and width. Each "
    "is followed by linear regression with a bias. The tanh layer classifies better. What does that show?",
    right="That this one width suits the tanh layer better.",
    because="With its own width, weights and bias, either layer can copy the other exactly. "
    "So a gap between them comes from the settings, and not from the function.",
    wrong={
        "That features which can be negative work better.": (
            "The weights and the bias can stretch and shift a feature, so its range does not matter."
        ),
        "That a tanh layer can draw more kinds of boundary.": (
            "When the width is free, the two layers can draw exactly the same boundaries."
        ),
        "That the sigmoid layer needs more units to match it.": (
            "One sigmoid unit can do the work of one tanh unit, if its width may differ."
        ),
    },
)

powers_on_xor = choice(
    "Powers of each coordinate",
    question="Points are spread evenly over a square around the origin, and belong to class $1$ if their two "
    "coordinates differ in sign. The features are the powers of $x_1$ and of $x_2$, up to the hundredth, with no "
    "products of the two. What limits the accuracy of a linear classifier?",
    right="Each feature depends on only one of the coordinates.",
    because=r"The output is then $g_1(x_1) + g_2(x_2)$. Such a sum gets at least one of the four points "
    r"$(\pm p, \pm q)$ wrong, so the accuracy is at most $75\%$.",
    wrong={
        "The powers stop too soon to draw the sharp corners.": (
            "No number of powers helps. The limit holds for any functions of one coordinate each."
        ),
        "The high powers make the classifier overfit its data.": (
            "They may, but even the best possible weights get a quarter of the square wrong."
        ),
        "A linear classifier draws only straight boundaries.": (
            "Its boundary is flat in the feature space, but curved in the plane. One product x₁x₂ would solve this."
        ),
    },
)

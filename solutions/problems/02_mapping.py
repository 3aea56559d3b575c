"""Problems to do by hand on lesson 02."""

from math import comb

import numpy as np

from rbf_teach.problems import Part, choice, problem, require

NO_TWO = "The exponent's denominator is 2σ², and you left out the 2."
NOT_SQUARED = "The distance has to be squared."
WRONG_SIDE = "Check the sign: a term changes its sign when it moves to the other side."


def four_points_and_a_line(rng):
    w = rng.choice([-3, -2, 2, 3, 4], 2, replace=False)
    points = rng.integers(-3, 5, (4, 2))
    low, high = np.split(points[np.argsort(points @ w, kind="stable")], 2)
    return {"w": w, "off": rng.permutation(low), "on": rng.permutation(high), "x1": rng.integers(2, 6)}


@problem(
    "Room for a boundary",
    minutes=7,
    inputs=four_points_and_a_line,
    wording=r"""
        A linear classifier has the score $y = \mathbf w^\top \mathbf x + b$, with $\mathbf w = @w$. It answers
        class $1$ where $y > 0$, and class $0$ elsewhere. The points $@off[0]$ and $@off[1]$ belong to class $0$,
        and the points $@on[0]$ and $@on[1]$ to class $1$.
    """,
    parts=[
        Part(
            "Find the largest bias $b$ for which all four points are classified correctly.",
            points=2,
            answer=lambda s: s.most,
            mistakes={
                WRONG_SIDE: lambda s: -s.most,
                "With that bias, one of the points of class 0 has a positive score.": lambda s: -s.low.min(),
                "That is the limit at the other end, which class 1 sets.": lambda s: s.least,
            },
            solution=r"""
                Raising the bias raises every score, so class $0$ sets the upper limit. Its points have the scores
                $@low[0] + b$ and $@low[1] + b$, and neither may be positive. So the largest bias is $@most$.
                The points of class $1$ have the scores $@high[0] + b$ and $@high[1] + b$, which are then positive.
            """,
        ),
        Part(
            "The bias is set in the middle of the range of biases that classify all four points correctly. "
            "The boundary then passes through the point $(@x1, x_2)$. Find $x_2$.",
            points=3,
            answer=lambda s: s.x2,
            mistakes={
                WRONG_SIDE: lambda s: -s.x2,
                "The bias is missing from the boundary's equation.": lambda s: -s.w[0] * s.x1 / s.w[1],
                "You used the largest bias, and not the middle of the range.": lambda s: (
                    -(s.w[0] * s.x1 + s.most) / s.w[1]
                ),
            },
            solution=r"""
                Both scores of class $1$ are positive when $b > @least$. The middle of the range is
                $b = (@least + @most) / 2 = @b$, which leaves equal margins on both sides.
                On the boundary the score is zero: $@w[0] \cdot @x1 + @w[1] x_2 + @b = 0$. So $x_2 = @x2$.
            """,
        ),
    ],
)
def room_for_a_boundary(s):
    s.low, s.high = s.off @ s.w, s.on @ s.w
    require(len({*s.low, *s.high}) == 4, "two scores are tied")
    s.most, s.least = -s.low.max(), -s.high.min()
    s.b = (s.least + s.most) / 2
    s.x2 = -(s.w[0] * s.x1 + s.b) / s.w[1]


def cover_count(N, d):
    return 2 * sum(comb(N - 1, k) for k in range(d + 1))


@problem(
    "Counting separable labelings",
    minutes=8,
    inputs=lambda rng: {
        "N": rng.integers(7, 17),
        "d": rng.integers(2, 4),
        "H": rng.integers(4, 7),
        "many": 2 * rng.integers(10, 200),
    },
    wording=r"""
        Take $N$ points in general position in $d$ dimensions, and two classes. By Cover's theorem, the number of
        labelings that a hyperplane with a bias can separate is
        $$C(N, d) = 2 \sum_{k=0}^{d} \binom{N-1}{k}.$$
        Below, each label is decided by tossing a fair coin, and the points are always in general position.
    """,
    parts=[
        Part(
            "Find the probability that a hyperplane can separate the classes of $@N$ points in $@d$ dimensions.",
            points=2,
            answer=lambda s: s.chance,
            mistakes={
                "That is the number of separable labelings, and not yet a probability.": lambda s: s.count,
                "The factor 2 before the sum is missing.": lambda s: s.chance / 2,
                "The binomial coefficients have N − 1 on top, not N.": lambda s: (
                    cover_count(s.N + 1, s.d) / s.labelings
                ),
            },
            solution=r"""
                All $2^{@N} = @labelings$ labelings are equally likely. With $d = @d$, the terms of the sum are
                $@first_terms$, and twice their total is $@count$.
                So the probability is $@count / @labelings = @chance$.
            """,
            tolerance=0.002,
        ),
        Part(
            "The same points are mapped to $@H$ features. "
            "Find the probability that a hyperplane can separate the classes there.",
            points=2,
            answer=lambda s: s.new_chance,
            mistakes={
                "The sum stops one term too early, which counts hyperplanes with no bias.": lambda s: (
                    cover_count(s.N, s.H - 1) / s.labelings
                ),
                "The features replace the coordinates, and are not added to them.": lambda s: (
                    cover_count(s.N, s.H + s.d) / s.labelings
                ),
                "The factor 2 before the sum is missing.": lambda s: s.new_chance / 2,
            },
            solution=r"""
                The hyperplane lies in the feature space, so $d = @H$. The terms of the sum are $@terms$, and twice
                their total is $@new_count$. The probability rises to $@new_count / @labelings = @new_chance$,
                although the labels are as random as before.
            """,
        ),
        Part(
            "With how many features is the probability exactly one half for $@many$ points?",
            points=1,
            answer=lambda s: s.enough,
            mistakes={
                "The bias is one of the adjustable numbers, but it is not a feature.": lambda s: s.many / 2,
                "With that many features, every labeling is separable.": lambda s: s.many - 1,
            },
            solution=r"""
                The coefficients $\binom{N-1}{k}$ are symmetric, and all $N$ of them add up to $2^{N-1}$.
                So the sum must take half of them: $d + 1 = @many / 2$, and $d = @enough$.
            """,
        ),
    ],
)
def counting_labelings(s):
    s.terms = [comb(s.N - 1, k) for k in range(s.H + 1)]
    s.first_terms = s.terms[: s.d + 1]
    s.labelings = 2**s.N
    s.count, s.new_count = 2 * sum(s.first_terms), 2 * sum(s.terms)
    s.chance, s.new_chance = s.count / s.labelings, s.new_count / s.labelings
    s.enough = s.many // 2 - 1


@problem(
    "Two mappings of a line",
    minutes=9,
    inputs=lambda rng: {
        "ends": np.sort(rng.choice(np.arange(-5, 9), 2, replace=False)),
        "w2": rng.choice([-0.5, -1.5, -2, -3, -4, -5]),
        "sigma": rng.choice([1.5, 2, 2.5, 3, 4]),
    },
    wording=r"""
        On a line, the points with $@ends[0] < x < @ends[1]$ belong to class $1$, and all others to class $0$.
        After the mapping $\phi(x) = (x, x^2)$, the score $y = w_1 x + w_2 x^2 + b$ must be positive on
        class $1$, and nowhere else. The weight $w_2$ is $@w2$.
    """,
    parts=[
        Part(
            "Find $w_1$.",
            points=2,
            answer=lambda s: s.w1,
            mistakes={
                "Check the sign: your score is not zero at the ends of class 1.": lambda s: -s.w1,
                "That would be right if w₂ were −1. It scales the whole score.": lambda s: s.ends.sum(),
            },
            solution=r"""
                The score changes its sign at both ends of class $1$, so these are its zeros:
                $y = @w2 (x - @ends[0]) (x - @ends[1])$. Multiplying out gives
                $w_1 = -@w2 (@ends[0] + @ends[1]) = @w1$.
            """,
        ),
        Part(
            "Find the bias $b$.",
            points=1,
            answer=lambda s: s.b,
            mistakes={
                "Check the sign: your score puts the point x = 0 in the wrong class.": lambda s: -s.b,
                "That would be right if w₂ were −1. It scales the whole score.": lambda s: -s.ends.prod(),
            },
            solution=r"The bias is that product's constant term, $b = @w2 \cdot @ends[0] \cdot @ends[1] = @b$.",
        ),
        Part(
            r"Another mapping has one feature, $z = \exp(-(x - c)^2 / (2\sigma^2))$, with $\sigma = @sigma$. With a "
            r"suitable center $c$, $z$ is above a threshold on class $1$, and nowhere else. Find this threshold.",
            points=3,
            answer=lambda s: s.threshold,
            mistakes={
                "You used the whole length of class 1 as the distance from the center.": lambda s: (
                    s.threshold**4
                ),
                NO_TWO: lambda s: s.threshold**2,
                "That is the size of the exponent, and not yet the Gaussian's value.": lambda s: s.exponent,
            },
            solution=r"""
                A threshold on a Gaussian is a threshold on the distance from its center. So the center must be
                the middle of class $1$, $c = @c$, from which both ends are $@r$ away. There the feature is
                $\exp(-@r^2 / (2 \cdot @sigma^2))$, which is $\exp(-@exponent) = @threshold$.
            """,
        ),
    ],
)
def two_mappings_of_a_line(s):
    s.w1 = -s.w2 * s.ends.sum()
    s.b = s.w2 * s.ends.prod()
    s.c = s.ends.mean()
    s.r = s.ends[1] - s.c
    s.exponent = s.r**2 / (2 * s.sigma**2)
    s.threshold = np.exp(-s.exponent)


@problem(
    "Into the feature space and back",
    minutes=11,
    inputs=lambda rng: {
        "a": rng.integers(2, 6),
        "sigma": rng.choice([1.5, 2, 2.5]),
        "x": rng.integers([-1, 1], [5, 4]),
        "image": rng.choice(np.arange(2, 9), 2, replace=False) / 10,
    },
    wording=r"""
        A mapping sends each point of the plane to $(z_1, z_2)$, where
        $z_h = \exp(-\lVert \mathbf x - \mathbf c_h \rVert^2 / (2\sigma^2))$. The centers are
        $\mathbf c_1 = (0, 0)$ and $\mathbf c_2 = (@a, 0)$, and the width is $\sigma = @sigma$.
    """,
    parts=[
        Part(
            r"Find $z_1$ for the point $\mathbf x = @x$.",
            points=2,
            answer=lambda s: s.z[0],
            mistakes={
                NO_TWO: lambda s: s.z[0] ** 2,
                NOT_SQUARED: lambda s: np.exp(-np.sqrt(s.r2[0]) / s.spread),
            },
            solution=r"""
                The squared distance from $\mathbf c_1$ is $@r2[0]$, and $2\sigma^2 = @spread$.
                So $z_1 = \exp(-@r2[0] / @spread)$, which is $\exp(-@exponent[0]) = @z[0]$.
            """,
        ),
        Part(
            "Find $z_2$ for the same point.",
            points=1,
            answer=lambda s: s.z[1],
            mistakes={
                NO_TWO: lambda s: s.z[1] ** 2,
                NOT_SQUARED: lambda s: np.exp(-np.sqrt(s.r2[1]) / s.spread),
            },
            solution=r"""
                The squared distance from $\mathbf c_2$ is $@r2[1]$, so $z_2 = \exp(-@exponent[1]) = @z[1]$.
                The nearer center gives the larger feature.
            """,
        ),
        Part(
            r"Another point is mapped to $@image$. Find its squared distance from $\mathbf c_1$.",
            points=2,
            answer=lambda s: s.back[0],
            mistakes={
                NO_TWO: lambda s: s.back[0] / 2,
                "That is the distance, and not its square.": lambda s: np.sqrt(s.back[0]),
                "You took the logarithm to base 10. The natural one is the ln key.": lambda s: (
                    s.back[0] / np.log(10)
                ),
            },
            solution=r"""
                The natural logarithm undoes the exponential, so $r_1^2 = -2\sigma^2 \log z_1$.
                That is $-@spread \cdot @logs[0] = @back[0]$.
            """,
            tolerance=0.01,
        ),
        Part(
            r"In fact two points are mapped to $@image$. Both have the same first coordinate, $x_1$. Find it.",
            points=2,
            answer=lambda s: s.x1,
            mistakes={
                "You swapped the two centers. The larger feature belongs to the nearer one.": lambda s: (
                    s.a - s.x1
                ),
                "That is the distance from the first center, but the points are not on the axis.": lambda s: (
                    np.sqrt(s.back[0])
                ),
                NO_TWO: lambda s: (s.x1 + s.a / 2) / 2,
            },
            solution=r"""
                In the same way, $r_2^2 = -@spread \cdot @logs[1] = @back[1]$.
                Now $r_1^2 = x_1^2 + x_2^2$ and $r_2^2 = (x_1 - @a)^2 + x_2^2$. Subtracting removes $x_2$, and leaves
                $r_1^2 - r_2^2 = @twice x_1 - @a2$. So $x_1 = (@back[0] - @back[1] + @a2) / @twice = @x1$.
                The two points are mirror images in the line through the centers, and no classifier in this
                feature space can tell them apart.
            """,
        ),
    ],
)
def mapping_and_back(s):
    s.r2 = ((s.x - np.array([[0, 0], [s.a, 0]])) ** 2).sum(axis=1)
    s.spread = 2 * s.sigma**2
    s.exponent = s.r2 / s.spread
    s.z = np.exp(-s.exponent)
    require(s.z.min() > 0.05 and s.r2[0] != s.r2[1], "a feature is tiny, or the two are equal")
    s.logs = np.log(s.image)
    s.back = -s.spread * s.logs
    s.twice, s.a2 = 2 * s.a, s.a**2
    s.x1 = (s.back[0] - s.back[1] + s.a2) / s.twice
    require(s.back[0] - s.x1**2 > 0.2, "no two points have this image")


def xor_on_a_rectangle(rng):
    first = rng.integers(-3, 4, 2)
    return {
        "c": np.array([first, first + rng.choice([2, 3, 4, 5], 2, replace=False)]),
        "sigma": rng.choice([1.2, 1.3, 1.4, 1.5, 1.6, 1.7, 1.8, 2, 2.4, 2.5]),
        "t": rng.permutation([rng.choice([0, -1]), 1]),
    }


def xor_weight(s, z):
    return (s.t[0] - s.t[1]) / (1 - z).prod()


@problem(
    "XOR with two Gaussians",
    minutes=13,
    inputs=xor_on_a_rectangle,
    wording=r"""
        Two opposite corners of a rectangle, $\mathbf c_1 = @c[0]$ and $\mathbf c_2 = @c[1]$, have the target
        $@t[0]$. The other two, $@others[0]$ and $@others[1]$, have the target $@t[1]$. Each point is mapped to the
        two features $z_h = \exp(-\lVert \mathbf x - \mathbf c_h \rVert^2 / (2\sigma^2))$, with $\sigma = @sigma$.
        The score $y = w_1 z_1 + w_2 z_2 + b$ must equal the target at all four corners.
    """,
    parts=[
        Part(
            "Find $z_1$ at the corner $@others[0]$.",
            points=2,
            answer=lambda s: s.z[0],
            mistakes={
                NO_TWO: lambda s: s.z[0] ** 2,
                NOT_SQUARED: lambda s: np.exp(-s.sides[0] / s.spread),
                "That is z₂, which belongs to the other center.": lambda s: s.z[1],
            },
            solution=r"""
                This corner is $@sides[0]$ away from $\mathbf c_1$, and $2\sigma^2 = @spread$.
                So $z_1 = \exp(-@r2[0] / @spread)$, which is $\exp(-@exponent[0]) = @z[0]$.
            """,
        ),
        Part(
            "Find $w_1$.",
            points=5,
            answer=lambda s: s.w,
            mistakes={
                "Check the sign: you may have swapped the two targets.": lambda s: -s.w,
                NO_TWO: lambda s: xor_weight(s, s.z**2),
                "At one center, the other center's Gaussian is small, but it is not 0.": lambda s: (
                    (s.t[0] - s.t[1]) / (1 - s.z.sum())
                ),
            },
            solution=r"""
                The other side has the length $@sides[1]$, and gives $\exp(-@exponent[1]) = @z[1]$. The diagonal has
                the squared length $@r2[2]$, and gives $\exp(-@exponent[2]) = @across$.

                So the centers map to $(1, @across)$ and $(@across, 1)$. They have the same target, which forces
                $w_1 = w_2 = w$. The other corners map to $(@z[0], @z[1])$ and $(@z[1], @z[0])$. Two equations are
                left: $@sums[0] w + b = @t[0]$ at the centers, and $@sums[1] w + b = @t[1]$ at the other corners.
                Subtracting gives $@slope w = @rise$, so $w_1 = @w$.
            """,
            tolerance=0.02,
        ),
        Part(
            "Find the bias $b$.",
            points=2,
            answer=lambda s: s.b,
            mistakes={
                "At a center both Gaussians add to the score, and you used only its own.": lambda s: (
                    s.t[0] - s.w
                ),
                WRONG_SIDE: lambda s: s.t[0] + s.sums[0] * s.w,
                "That equation has the features of one class and the target of the other.": lambda s: (
                    s.t[1] - s.sums[0] * s.w
                ),
            },
            solution=r"The equation at the centers gives $b = @t[0] - @sums[0] w$, so $b = @b$.",
            tolerance=0.02,
        ),
    ],
)
def xor_on_four_corners(s):
    s.others = np.array([[s.c[1, 0], s.c[0, 1]], [s.c[0, 0], s.c[1, 1]]])
    s.sides = s.c[1] - s.c[0]
    s.r2 = np.append(s.sides**2, s.sides @ s.sides)
    s.spread = 2 * s.sigma**2
    s.exponent = s.r2 / s.spread
    s.z, s.across = np.exp(-s.exponent[:2]), np.exp(-s.exponent[2])
    s.sums = np.array([1 + s.across, s.z.sum()])
    s.slope, s.rise = s.sums[0] - s.sums[1], s.t[0] - s.t[1]
    require(s.slope > 0.35, "the Gaussians are so wide that rounding spoils the weights")
    s.w = s.rise / s.slope
    s.b = s.t[0] - s.sums[0] * s.w


third_feature_for_xor = choice(
    "A third feature for XOR",
    question="In XOR, $(0, 1)$ and $(1, 0)$ form one class, and $(0, 0)$ and $(1, 1)$ the other. "
    "Which third feature, beside $x_1$ and $x_2$, lets a plane separate them?",
    right="$(x_1 - x_2)^2$",
    because="It is $1$ on one class and $0$ on the other. At these four points, each of the other features "
    "equals a weighted sum of $x_1$ and $x_2$, and so adds nothing.",
    wrong={
        "$x_1^2 + x_2^2$": "This separates rings. But 0² = 0 and 1² = 1, so at these points it equals x₁ + x₂.",
        "$2 x_1 - x_2$": "The score can already form any weighted sum of x₁ and x₂, so this adds nothing.",
        "$(x_1 + x_2) / 2$": "A new dimension is not enough: the four points still lie in one plane.",
    },
)

why_the_mapping_works = choice(
    "Why the mapping works",
    question="No line separates the four points of XOR. After a mapping by two Gaussians, a line does. Why?",
    right="The mapping is not linear, so it can rearrange the points.",
    because="Both spaces have two dimensions, and the classifier is linear in both. The Gaussians move the points "
    "so that the segments which join each class no longer cross.",
    wrong={
        "The feature space has more dimensions than the input space.": (
            "Two Gaussians give two features, so both spaces have two dimensions."
        ),
        "The mapping shrinks the points into the range from zero to one.": (
            "Shrinking or shifting keeps straight lines straight, so it cannot make classes separable."
        ),
        "Any two Gaussians separate four points, wherever their centers are.": (
            "With the centers on two neighboring corners, XOR is still not separable."
        ),
    },
)

separated_by_chance = choice(
    "Labels from a coin",
    question="A coin decides the labels of $40$ scattered points, which are then mapped to $30$ Gaussian "
    "features. How many labels can a linear classifier be expected to get right?",
    right="All of these points, and half of any new points.",
    because="With $31$ adjustable numbers it can usually separate up to about $62$ random labels. But nothing "
    "predicts a coin, so separating the data does not show that a pattern was found.",
    wrong={
        "All of these points, and most of any new points.": (
            "Separating the given points does not mean that a pattern was found. A new label is a new toss."
        ),
        "Half of these points, and half of any new points.": (
            "The weights are chosen after the labels are known, so they can fit labels that have no pattern."
        ),
        "About $30$ of these points, and half of any new points.": (
            "A linear classifier can fit about two random labels for each adjustable number, not one."
        ),
    },
)

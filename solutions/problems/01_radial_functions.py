"""Problems to do by hand on lesson 01."""

import numpy as np

from rbf_teach.problems import Part, choice, problem, require

NO_TWO = "The exponent's denominator is 2σ², and you left out the 2."
BASE_TEN = "You took the logarithm to base 10. The natural one is the ln key."


@problem(
    "A Gaussian, forward and backward",
    minutes=7,
    inputs=lambda rng: {
        "x": rng.integers(-3, 5, 2),
        "c": rng.integers(-2, 4, 2),
        "sigma": rng.choice([1.5, 2, 2.5, 3, 4]),
        "level": rng.integers(1, 10) / 20,
        "wanted": rng.integers(1, 9) / 10,
    },
    wording=r"""
        A Gaussian, $G(r) = \exp(-r^2 / (2\sigma^2))$, has the center $@c$ and the width $\sigma = @sigma$.
        Here $r$ is the Euclidean distance from the center.
    """,
    parts=[
        Part(
            r"Find its value at $\mathbf x = @x$.",
            points=1,
            answer=lambda s: s.G,
            mistakes={
                NO_TWO: lambda s: s.G**2,
                "The distance has to be squared.": lambda s: np.exp(-np.sqrt(s.r2) / s.spread),
                "The width has to be squared.": lambda s: s.G**s.sigma,
            },
            solution=r"""
                The difference from the center is $@gap$, so $r^2 = @r2$. With $2\sigma^2 = @spread$, the value is
                $\exp(-@r2 / @spread) = \exp(-@exponent) = @G$.
            """,
        ),
        Part(
            r"At what distance from the center has it fallen to $@level$?",
            points=2,
            answer=lambda s: s.reach,
            mistakes={
                NO_TWO: lambda s: s.reach / np.sqrt(2),
                "That is the squared distance. One step is left.": lambda s: s.reach2,
                BASE_TEN: lambda s: s.reach / np.sqrt(np.log(10)),
            },
            solution=r"""
                The natural logarithm undoes the exponential: $-r^2 / @spread = \log @level = -@fall$.
                So $r^2 = @spread \cdot @fall = @reach2$, and $r = @reach$.
            """,
        ),
        Part(
            r"Which width would give it the value $@wanted$ at $\mathbf x = @x$?",
            points=2,
            answer=lambda s: s.width,
            mistakes={
                NO_TWO: lambda s: s.width * np.sqrt(2),
                "That is the square of the width. One step is left.": lambda s: s.width2,
                BASE_TEN: lambda s: s.width * np.sqrt(np.log(10)),
            },
            solution=r"""
                The point has not moved, so $r^2$ is still $@r2$. We need
                $-@r2 / (2\sigma^2) = \log @wanted = -@new_fall$.
                So $\sigma^2 = @r2 / (2 \cdot @new_fall) = @width2$, and $\sigma = @width$.
            """,
        ),
    ],
)
def gaussian_both_ways(s):
    s.gap = s.x - s.c
    require(s.gap != 0, "the point shares a coordinate with the center")
    s.r2 = (s.gap**2).sum()
    s.spread = 2 * s.sigma**2
    s.exponent = s.r2 / s.spread
    s.G = np.exp(-s.exponent)
    require(s.G > 0.05 and abs(s.G - s.wanted) > 0.05, "the value is tiny, or is already the wanted one")
    s.fall = -np.log(s.level)
    s.reach2 = s.spread * s.fall
    s.reach = np.sqrt(s.reach2)
    s.new_fall = -np.log(s.wanted)
    s.width2 = s.r2 / (2 * s.new_fall)
    s.width = np.sqrt(s.width2)


@problem(
    "Splines and multiquadrics",
    minutes=7,
    inputs=lambda rng: {
        "r": rng.integers(12, 36) / 10,
        "unit": rng.integers(2, 7),
        "sigma": rng.integers(4, 11) / 2,
        "level": rng.integers(2, 9) / 10,
    },
    wording=r"A point lies at the distance $r = @r$ from a center. Logarithms are natural.",
    parts=[
        Part(
            r"Find the value of the thin-plate spline, $r^2 \log r$, at this point.",
            points=1,
            answer=lambda s: s.spline,
            mistakes={
                BASE_TEN: lambda s: s.spline / np.log(10),
                "You took the logarithm of r², and not of r.": lambda s: 2 * s.spline,
                "The factor before the logarithm has to be squared.": lambda s: s.spline / s.r,
            },
            solution=r"The value is $@r^2 \log @r = @r2 \cdot @log_r = @spline$.",
        ),
        Part(
            r"The same distance is now measured in a unit that is $@unit$ times as long. "
            r"Find the value of $r^2 \log r$ again.",
            points=2,
            answer=lambda s: s.rescaled,
            mistakes={
                "The distance inside the logarithm changes too.": lambda s: s.spline / s.unit**2,
                "In a longer unit, the same distance is a smaller number, not a larger one.": lambda s: (
                    (s.r * s.unit) ** 2 * np.log(s.r * s.unit)
                ),
                "Check the sign of the logarithm.": lambda s: -s.rescaled,
                BASE_TEN: lambda s: s.rescaled / np.log(10),
            },
            solution=r"""
                The distance is now $@r / @unit = @u$, and the value is
                $@u^2 \log @u = @u2 \cdot @log_u = @rescaled$.
                The point has not moved, yet the sign has changed: the spline depends on the unit of length.
            """,
        ),
        Part(
            r"The inverse multiquadric is $1 / \sqrt{1 + (r/\sigma)^2}$. "
            r"With $\sigma = @sigma$, at what distance has it fallen to $@level$?",
            points=2,
            answer=lambda s: s.reach,
            mistakes={
                "That is the distance counted in widths, r/σ.": lambda s: s.in_widths,
                "To remove the square root, square both sides.": lambda s: s.sigma * np.sqrt(1 / s.level - 1),
                "The 1 under the square root is missing.": lambda s: s.sigma / s.level,
            },
            solution=r"""
                Square both sides and invert them: $1 + (r/\sigma)^2 = 1 / @level^2 = @inverse$.
                So $r/\sigma = \sqrt{@inverse - 1} = @in_widths$, and $r = @sigma \cdot @in_widths = @reach$.
            """,
        ),
    ],
)
def splines_and_multiquadrics(s):
    s.r2 = s.r**2
    s.log_r = np.log(s.r)
    s.spline = s.r2 * s.log_r
    s.u = s.r / s.unit
    require(s.u < 0.9, "the spline does not change its sign clearly")
    s.u2 = s.u**2
    s.log_u = np.log(s.u)
    s.rescaled = s.u2 * s.log_u
    s.inverse = 1 / s.level**2
    s.in_widths = np.sqrt(s.inverse - 1)
    s.reach = s.sigma * s.in_widths


@problem(
    "Distance in standard deviations",
    minutes=7,
    inputs=lambda rng: {
        "c": rng.integers(2, 10, 2),
        "x": rng.integers(0, 13, 2),
        "variance": rng.choice([2, 4, 5, 8, 10, 25], 2, replace=False),
        "limit": rng.choice([2, 2.5, 3]),
    },
    wording=r"""
        Some data have the mean $@c$ and the covariance matrix $\Sigma = @covariance$.
        Let $D$ be the Mahalanobis distance from the mean.
    """,
    parts=[
        Part(
            r"Find $D$ for the point $@x$.",
            points=2,
            answer=lambda s: s.D,
            mistakes={
                "That is D². One step is left.": lambda s: s.D2,
                "That is the Euclidean distance, which ignores the variances.": lambda s: np.hypot(*s.gap),
                "The diagonal holds variances, which are already squares.": lambda s: np.hypot(
                    *s.gap / s.variance
                ),
                "The formula has the inverse of Σ, and you used Σ itself.": lambda s: np.sqrt(
                    s.gap**2 @ s.variance
                ),
            },
            solution=r"""
                Since $\Sigma$ is diagonal, its inverse divides each squared difference by that coordinate's
                variance. The difference from the mean is $@gap$, which gives
                $@gap[0]^2 / @variance[0] = @terms[0]$ and $@gap[1]^2 / @variance[1] = @terms[1]$.
                Their sum is $D^2 = @D2$, so $D = @D$.
            """,
        ),
        Part(
            r"A point counts as usual if $D \le @limit$. "
            r"What is the largest $x_2$ for which the point $(@x[0], x_2)$ is usual?",
            points=3,
            answer=lambda s: s.highest,
            mistakes={
                "That is the difference from the mean, and not yet the coordinate.": lambda s: s.room,
                "The first coordinate adds to the distance too.": lambda s: (
                    s.c[1] + s.limit * np.sqrt(s.variance[1])
                ),
                "The limit is on D, so it has to be squared before you compare it with D².": lambda s: (
                    s.c[1] + np.sqrt(s.variance[1] * (s.limit - s.terms[0]))
                ),
            },
            solution=r"""
                The usual points fill an ellipse, on whose edge $D^2 = @limit^2$. The first coordinate takes
                $@terms[0]$ of this, and leaves $@left$ for the second.
                So $(x_2 - @c[1])^2 = @variance[1] \cdot @left = @room2$.
                The larger solution is $x_2 = @c[1] + @room = @highest$.
            """,
        ),
    ],
)
def distance_in_deviations(s):
    s.covariance = np.diag(s.variance)
    s.gap = s.x - s.c
    s.terms = s.gap**2 / s.variance
    require((s.terms > 0) & (s.terms < 10), "a coordinate is at its mean, or very far from it")
    s.D2 = s.terms.sum()
    s.D = np.sqrt(s.D2)
    s.left = s.limit**2 - s.terms[0]
    s.room2 = s.variance[1] * s.left
    s.room = np.sqrt(s.room2)
    s.highest = s.c[1] + s.room


@problem(
    "A weighted average",
    minutes=9,
    inputs=lambda rng: {
        "spots": np.sort(rng.choice(9, 3, replace=False)),
        "t": rng.choice(np.arange(1, 10), 3, replace=False),
        "x": rng.integers(1, 8),
        "sigma": rng.choice([1.5, 2, 2.5]),
    },
    wording=r"""
        Along a road, the heights at the positions $@spots[0]$, $@spots[1]$ and $@spots[2]$ are $@t[0]$,
        $@t[1]$ and $@t[2]$. The height at the position $@x$ is estimated by the Nadaraya–Watson estimator,
        with the Gaussian $G(r) = \exp(-r^2 / (2\sigma^2))$.
    """,
    parts=[
        Part(
            r"Find the estimate for $\sigma = @sigma$.",
            points=4,
            answer=lambda s: s.y,
            mistakes={
                "That is a weighted sum. An average also divides by something.": lambda s: s.top,
                "Divide by the sum of the influences, not by the number of heights.": lambda s: s.top / 3,
                NO_TWO: lambda s: np.average(s.t, weights=s.G**2),
            },
            solution=r"""
                The estimate is an average of the heights, in which each counts with its influence $G(r)$.
                The squared distances are $@r2$. Dividing by $2\sigma^2 = @spread$ gives $@exponent$, so the
                influences are $@G$, and their sum is $@total$. The weighted sum of the heights is
                $@G[0] \cdot @t[0] + @G[1] \cdot @t[1] + @G[2] \cdot @t[2]$, which is $@top$.
                So the estimate is $@top / @total = @y$.
            """,
        ),
        Part(
            r"Which value does the estimate approach as $\sigma$ shrinks toward $0$?",
            points=1,
            answer=lambda s: s.nearest,
            mistakes={
                "Every influence tends to 0, but their shares still add up to 1.": lambda s: 0,
                "The influences all become small, but they do not become equal.": lambda s: s.mean,
            },
            solution=r"""
                Every influence tends to $0$, but that of the nearest position does so most slowly. It takes the
                whole share, so the estimate approaches its height, $@nearest$.
            """,
        ),
        Part(
            r"Which value does the estimate approach as $\sigma$ grows without limit?",
            points=1,
            answer=lambda s: s.mean,
            mistakes={
                "A wider Gaussian is not lower. Its peak is always 1.": lambda s: 0,
                "That is the weighted sum. An average also divides by something.": lambda s: s.t.sum(),
                "A wide Gaussian does not favor the nearest position.": lambda s: s.nearest,
            },
            solution=r"""
                Every influence tends to $1$, so the estimate approaches the plain average,
                $(@t[0] + @t[1] + @t[2]) / 3 = @mean$.
            """,
        ),
    ],
)
def weighted_average_by_hand(s):
    s.r2 = (s.x - s.spots) ** 2
    require(len({0, *s.r2}) == 4, "two distances are tied, or the height is known")
    s.spread = 2 * s.sigma**2
    s.exponent = s.r2 / s.spread
    s.G = np.exp(-s.exponent)
    s.total = s.G.sum()
    require(s.G.min() > 0.05 and s.total > 1.1, "the influences are too small for three decimals")
    s.top = s.G @ s.t
    s.y = s.top / s.total
    require(abs(np.round(s.G / s.total, 3) @ s.t - s.y) < 0.003, "rounding the shares spoils the answer")
    s.nearest = s.t[s.r2.argmin()]
    s.mean = s.t.mean()


def two_heights_and_an_estimate(rng):
    t = rng.choice(np.arange(1, 13), 2, replace=False)
    return {
        "r": np.sort(rng.choice([1, 2, 3, 4, 5], 2, replace=False)),
        "t": t,
        "y": round(t[1] + (t[0] - t[1]) * rng.integers(68, 91) / 100, 1),
    }


@problem(
    "The width behind an estimate",
    minutes=9,
    inputs=two_heights_and_an_estimate,
    wording=r"""
        Only two heights are known. One is $@t[0]$, at the distance $@r[0]$ from you, and the other is $@t[1]$,
        at the distance $@r[1]$. The Nadaraya–Watson estimator, with the Gaussian
        $G(r) = \exp(-r^2 / (2\sigma^2))$, estimates the height where you stand as $@y$.
    """,
    parts=[
        Part(
            "Each height has a share in this estimate, and the two shares add up to $1$. "
            "Find the share of the nearer height.",
            points=2,
            answer=lambda s: s.share,
            mistakes={
                "That is the share of the farther height.": lambda s: s.rest,
                "The shares are not in inverse proportion to the distances. Use the estimate.": lambda s: (
                    s.r[1] / s.r.sum()
                ),
            },
            solution=r"""
                If the share is $p$, then $@t[0] p + @t[1] (1 - p) = @y$.
                So $p = (@y - @t[1]) / (@t[0] - @t[1]) = @share$.
            """,
        ),
        Part(
            r"Find the width $\sigma$.",
            points=4,
            answer=lambda s: s.sigma,
            mistakes={
                "A share is not the Gaussian's value, but that value divided by the sum of both.": lambda s: (
                    s.r[0] / np.sqrt(-2 * np.log(s.share))
                ),
                "Subtract the squared distances. You squared their difference.": lambda s: (
                    (s.r[1] - s.r[0]) / np.sqrt(2 * s.log_ratio)
                ),
                NO_TWO: lambda s: s.sigma * np.sqrt(2),
                "That is the square of the width. One step is left.": lambda s: s.sigma2,
            },
            solution=r"""
                Both shares have the same denominator, so their ratio is that of the two Gaussians:
                $G(@r[0]) / G(@r[1]) = p / (1 - p)$, which is $@share / @rest = @ratio$.
                Take the natural logarithm: $(@r[1]^2 - @r[0]^2) / (2\sigma^2) = @log_ratio$.
                So $\sigma^2 = @gap / (2 \cdot @log_ratio) = @sigma2$, and $\sigma = @sigma$.
            """,
        ),
    ],
)
def width_from_an_estimate(s):
    require(abs(s.t[0] - s.t[1]) > 2, "the heights are too alike")
    s.share = (s.y - s.t[1]) / (s.t[0] - s.t[1])
    s.rest = 1 - s.share
    s.ratio = s.share / s.rest
    s.log_ratio = np.log(s.ratio)
    s.gap = s.r[1] ** 2 - s.r[0] ** 2
    s.sigma2 = s.gap / (2 * s.log_ratio)
    s.sigma = np.sqrt(s.sigma2)


doubling_the_width = choice(
    "Doubling the width",
    question=r"You double the width $\sigma$ of $G(r) = \exp(-r^2 / (2\sigma^2))$. How do its values change?",
    right="The peak stays the same, and all other values rise.",
    because=r"At $r = 0$ the exponent is $0$ for any width, so the peak is $1$. Elsewhere the exponent moves "
    r"toward $0$, so the value rises.",
    wrong={
        "The peak falls, and the values far away rise.": (
            "That is true of a probability density, whose area must stay 1. This Gaussian has no factor in front."
        ),
        "The peak stays the same, and all other values fall.": (
            "The width is in the denominator, so a larger one brings the negative exponent closer to 0."
        ),
        "The peak rises, and all other values rise with it.": "At the center the exponent is 0, whatever the width.",
    },
)

what_makes_it_radial = choice(
    "What makes a function radial",
    question="Which of these is true of every radial function?",
    right="It has equal values at equal distances from its center.",
    because="Radial means that only the distance matters. The function need not be a bump: splines and the "
    "multiquadric grow with the distance.",
    wrong={
        "It has its largest value exactly at its center.": "The multiquadric is radial, and is smallest at its center.",
        "It tends to zero at large distances from its center.": (
            "Only local functions do. The thin-plate spline is radial, and grows without limit."
        ),
        "It has no negative values at any distance from its center.": (
            "The thin-plate spline is radial, and is negative at distances between 0 and 1."
        ),
    },
)

spline_in_kilometers = choice(
    "A spline in other units",
    question=r"A point is $500$ meters from the center of the spline $r^2 \log r$. "
    "You now measure $r$ in kilometers. What happens to the spline's value there?",
    right="It changes from positive to negative.",
    because=r"$\log 500$ is positive, and $\log 0.5$ is negative. The spline has no width, but it has a scale: "
    "it changes sign at $r = 1$.",
    wrong={
        "It stays the same as it was before.": "The formula has no width that could make up for the change in r.",
        "It becomes a thousand times smaller.": "The distance is, but the spline is not proportional to the distance.",
        "It becomes a million times smaller.": "The factor r² is, but the logarithm changes too.",
    },
)

gamma_is_not_the_width = choice(
    "Another way to give the width",
    question=r"A library writes the Gaussian as $\exp(-\gamma r^2)$. You want $\exp(-r^2 / (2\sigma^2))$ with "
    r"$\sigma = 3$, but you set $\gamma = 3$. Which Gaussian do you get?",
    right="One that is much narrower than you want.",
    because=r"The exponents agree when $\gamma = 1 / (2\sigma^2)$, which is $1/18$ here. "
    r"A larger $\gamma$ gives a narrower Gaussian, and $\gamma = 3$ means $\sigma = 0.408$.",
    wrong={
        "One that is much wider than you want.": "γ multiplies r², so a large γ makes the Gaussian fall sooner.",
        "One that is just as wide as you want.": "γ is not the width. It multiplies r², while 2σ² divides it.",
        "One that is much higher than you want.": "At r = 0 the value is 1, whatever γ is.",
    },
)

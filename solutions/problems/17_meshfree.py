"""Problems to do by hand on lesson 17."""

import numpy as np

from rbf_teach.problems import Part, choice, problem, require


@problem(
    "Two stencils",
    minutes=9,
    inputs=lambda rng: {
        "neighbors": list(rng.choice(range(30, 60), 4, replace=False)),
        "spacing": rng.choice([0.2, 0.3, 0.4, 0.5]),
        "q": 20 * rng.integers(2, 9),
        "left": rng.integers(2, 9) / 10,
        "right": rng.integers(2, 9) / 10,
    },
    wording=r"""
        A stencil estimates the Laplacian $\nabla^2 u$ at a point, as a weighted sum of the values of $u$ there and
        at its neighbors. The stencils below are exact for every polynomial of degree $2$.
    """,
    parts=[
        Part(
            r"""
                The temperature $u$ of a plate obeys $-\nabla^2 u = @q$. On a square grid with the spacing
                $@spacing$, a point's four neighbors have the temperatures $@neighbors$. Use the stencil of these
                five points to find the temperature of the middle one.
            """,
            points=3,
            answer=lambda s: s.u,
            mistakes={
                "That would be right for a plate with no heating.": lambda s: s.total / 4,
                "Check the sign: heating makes a point warmer than its neighbors' mean.": lambda s: (
                    (s.total - s.heat) / 4
                ),
                "A second derivative divides by the square of the spacing.": lambda s: (
                    (s.total + s.spacing * s.q) / 4
                ),
            },
            solution=r"""
                The weights are $1$ for each neighbor and $-4$ for the point, all divided by the squared spacing. The
                neighbors add up to $@total$, so the equation is $(4u - @total) / @spacing^2 = @q$. Then
                $u = (@total + @heat) / 4 = @u$, which is the neighbors' mean plus a rise from the heating.
            """,
        ),
        Part(
            r"""
                On a line, the Laplacian is the second derivative. A stencil at $x = 0$ has the neighbors
                $x = -@left$ and $x = @right$. Find the weight of the left neighbor.
            """,
            points=3,
            answer=lambda s: s.weight,
            mistakes={
                "That weight holds only when both neighbors are equally far away.": lambda s: 1 / s.left**2,
                "The second derivative of x² is 2, and not 1.": lambda s: s.weight / 2,
                "That is the weight of the right neighbor.": lambda s: s.weight * s.left / s.right,
            },
            solution=r"""
                Call the neighbors' weights $\ell_1$ and $\ell_2$. For $u = x$, the stencil must give $0$, so
                $@right \, \ell_2 = @left \, \ell_1$. For $u = x^2$, it must give $2$, so
                $@left^2 \, \ell_1 + @right^2 \, \ell_2 = 2$. Putting the first equation into the second gives
                $@left \cdot (@left + @right) \, \ell_1 = 2$, so $\ell_1 = 2 / @product = @weight$.
            """,
        ),
    ],
)
def stencils_by_hand(s):
    require(s.left != s.right, "the points on the line are evenly spaced")
    s.total = sum(s.neighbors)
    s.heat = s.spacing**2 * s.q
    s.u = (s.total + s.heat) / 4
    s.product = s.left * (s.left + s.right)
    s.weight = 2 / s.product


@problem(
    "Entries of a collocation matrix",
    minutes=10,
    inputs=lambda rng: {
        "c": rng.integers(0, 6, 2) / 2,
        "inside": rng.integers(1, 5, 2) / 2,
        "edge": rng.permutation([0, rng.integers(0, 6) / 2]),
        "sigma": rng.choice([0.8, 1.2, 1.5]),
    },
    wording=r"""
        The equation $-\nabla^2 u = q$ on a flat plate is solved by collocation, with a network of Gaussians
        $G(r) = \exp(-r^2 / (2\sigma^2))$ and no bias. Each point gives one linear equation for the weights. Its
        right side is $q$ for a point inside, and the known value of $u$ for a point on the edge. One unit has the
        center $@c$ and the width $\sigma = @sigma$.
    """,
    parts=[
        Part(
            r"Find the coefficient of this unit's weight in the equation of the edge point $@edge$.",
            points=2,
            answer=lambda s: s.G[0],
            mistakes={
                "On the edge the equation fixes the value of u, and not its Laplacian.": lambda s: (
                    (2 / s.sigma**2 - s.r2[0] / s.sigma**4) * s.G[0]
                ),
                "The exponent's denominator is 2σ², and you left out the 2.": lambda s: s.G[0] ** 2,
            },
            solution=r"""
                On the edge, the network's output must equal the known value, so the coefficient is the activation.
                Here $r^2 = @r2[0]$, and $G = \exp(-@r2[0] / @spread) = @G[0]$.
            """,
        ),
        Part(
            r"Find its coefficient in the equation of the inside point $@inside$.",
            points=5,
            answer=lambda s: s.entry,
            mistakes={
                "That is the Laplacian, and the equation has minus the Laplacian.": lambda s: -s.entry,
                "In a plane, each of the two coordinates contributes a term 1/σ².": lambda s: (
                    s.entry - s.G[1] / s.sigma**2
                ),
                "Inside, the equation holds the second derivatives of the unit, and not its value.": lambda s: (
                    s.G[1]
                ),
                "The derivatives of a Gaussian hold the Gaussian itself as a factor.": lambda s: s.factor,
            },
            solution=r"""
                Inside, the coefficient is $-\nabla^2 G$. Differentiating twice along each of the two coordinates, and
                adding, gives $-\nabla^2 G = (2 / \sigma^2 - r^2 / \sigma^4) \, G$. Here $r^2 = @r2[1]$, so
                $G = \exp(-@r2[1] / @spread) = @G[1]$. The bracket is $@terms[0] - @terms[1] = @factor$, and the
                coefficient is $@factor \cdot @G[1] = @entry$.
            """,
        ),
    ],
)
def collocation_entries(s):
    s.r2 = ((np.array([s.edge, s.inside]) - s.c) ** 2).sum(axis=1)
    require(s.r2 > 0, "a point is the center")
    s.spread = 2 * s.sigma**2
    s.G = np.exp(-s.r2 / s.spread)
    s.terms = np.array([2 / s.sigma**2, s.r2[1] / s.sigma**4])
    s.factor = s.terms[0] - s.terms[1]
    s.entry = s.factor * s.G[1]


more_points_more_accuracy = choice(
    "More and more points",
    question="Gaussians of one fixed, large width interpolate a smooth function with a sharp peak, at more and more "
    "evenly spaced points. The arithmetic is exact. What can happen to the largest error?",
    right="It can grow, as the curve swings near the ends.",
    because="Wide Gaussians behave like a polynomial of high degree, which can swing between evenly spaced points "
    "near the ends. This is Runge's phenomenon, and more digits do not cure it.",
    wrong={
        "It must fall, as the curve passes through more points.": "The error is zero at the points, but nothing "
        "bounds it between them.",
        "It must fall, as only rounding could make it grow.": "Rounding is a second source of error. The exact "
        "interpolant can swing too.",
        "It can grow, as the matrix loses its inverse.": "For Gaussians on distinct points, the matrix always has an "
        "inverse, however large its condition number is.",
    },
)

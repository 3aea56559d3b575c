"""Problems to do by hand on lesson 13."""

import numpy as np

from rbf_teach.problems import Part, choice, problem, require


@problem(
    "Responsibilities in a GTM",
    minutes=8,
    inputs=lambda rng: {
        "m": np.column_stack([rng.integers(0, 3) + np.array([0, 2, 4]), rng.integers(0, 4, 3)]) / 5,
        "x": rng.integers([1, 0], [6, 4]) / 5,
        "sigma": rng.choice([0.3, 0.4]),  # narrow, so that three decimals suit the densities too
    },
    wording=r"""
        A GTM has three equally probable grid points on a latent line, at $-1$, $0$ and $1$. Its network maps
        them to the component means $@m[0]$, $@m[1]$ and $@m[2]$, in that order. The noise is Gaussian, with the
        standard deviation $\sigma = @sigma$ in each coordinate. We observe the row $\mathbf x = @x$.
    """,
    parts=[
        Part(
            r"Find the responsibility of the middle grid point for $\mathbf x$.",
            points=3,
            answer=lambda s: s.R[1],
            mistakes={
                "The three responsibilities must add up to 1.": lambda s: s.g[1],
                "The 2 in 2σ² is missing.": lambda s: s.g[1] ** 2 / (s.g @ s.g),
                "That is the prior probability, from before the row was seen.": lambda s: 1 / 3,
            },
            solution=r"""
                The squared distances from $\mathbf x$ to the three means are $@r2[0]$, $@r2[1]$ and $@r2[2]$.
                So $\exp(-r^2 / (2\sigma^2))$ is $@g[0]$, $@g[1]$ and $@g[2]$. The priors and the factors in
                front are all equal, and cancel. That leaves the share $@g[1] / @total = @R[1]$.
            """,
        ),
        Part(
            r"Find the position of $\mathbf x$ on the latent line, as its posterior mean.",
            points=2,
            answer=lambda s: s.position,
            mistakes={
                "That is the most probable grid point, the mode, and not the mean.": lambda s: (
                    s.R.argmax() - 1
                ),
                "The weights of a mean must add up to 1.": lambda s: s.g[2] - s.g[0],
                "Average the grid points in the latent space, not the means among the data.": lambda s: (
                    s.R @ s.m[:, 0]
                ),
            },
            solution=r"""
                The outer grid points have the responsibilities $@g[0] / @total = @R[0]$ and
                $@g[2] / @total = @R[2]$. Each grid point counts as much as its responsibility, and the middle
                one is at $0$. So the mean is $-@R[0] + @R[2] = @position$.
            """,
            tolerance=0.01,
        ),
    ],
)
def gtm_responsibilities_by_hand(s):
    s.r2 = ((s.x - s.m) ** 2).sum(axis=1).round(2)  # exact, so that ties are found
    require(len({0, *s.r2}) == 4, "two distances are tied, or the row is a mean")
    s.g = np.exp(-s.r2 / (2 * s.sigma**2))
    require(s.g > 0.02, "a component is too far away to matter")
    s.total = s.g.sum()
    s.R = s.g / s.total
    s.position = s.R[2] - s.R[0]


@problem(
    "The stress of a map",
    minutes=10,
    inputs=lambda rng: {"X": rng.integers(0, 6, (3, 2))},
    wording=r"""
        A map draws the rows $@X[0]$, $@X[1]$ and $@X[2]$ on a line, by keeping only their first coordinates.
        Its stress is $E = \frac12 \sum_n \sum_j (r_{nj} - t_{nj})^2$, where both sums run over all three rows.
        Here $t_{nj}$ is the Euclidean distance between two rows, and $r_{nj}$ is their distance on the map.
    """,
    parts=[
        Part(
            "Find the stress.",
            points=3,
            answer=lambda s: s.E,
            mistakes={
                "The double sum holds each pair twice, which cancels the ½.": lambda s: s.E / 2,
                "The ½ is missing.": lambda s: 2 * s.E,
                "The differences have to be squared.": lambda s: np.sum(s.t - s.r),
            },
            solution=r"""
                The true distances are $t_{12} = @t[0]$, $t_{13} = @t[1]$ and $t_{23} = @t[2]$. On the map,
                they are $@r[0]$, $@r[1]$ and $@r[2]$. Each pair appears twice, which cancels the half.
                So $E$ is the sum of the three squared differences,
                $@short[0]^2 + @short[1]^2 + @short[2]^2 = @E$.
            """,
            tolerance=0.01,
        ),
        Part(
            "The whole map is now enlarged by a factor $a$. Which $a$ gives the least stress?",
            points=3,
            answer=lambda s: s.a,
            mistakes={
                "That matches the total distance, but does not minimize the squares.": lambda s: (
                    s.t.sum() / s.r.sum()
                ),
                "That averages the ratios, but in the stress the long distances count for more.": lambda s: (
                    np.mean(s.t / s.r)
                ),
                "The factor multiplies the distances on the map, not the true ones.": lambda s: (
                    s.rt / (s.t @ s.t)
                ),
            },
            solution=r"""
                Over the three pairs, the stress becomes $\sum (a r - t)^2$. This is least squares with one
                weight, so $a = \sum r t / \sum r^2$, which is $@rt / @rr = @a$. It is above $1$, because a
                projection shortens distances.
            """,
        ),
    ],
)
def stress_of_a_projection(s):
    gaps = s.X[[0, 0, 1]] - s.X[[1, 2, 2]]
    require(gaps != 0, "two rows share a coordinate")
    s.t = np.linalg.norm(gaps, axis=1)
    s.r = abs(gaps[:, 0])
    s.short = s.t - s.r
    s.E = s.short @ s.short
    s.rt, s.rr = s.r @ s.t, s.r @ s.r
    s.a = s.rt / s.rr


close_on_a_pca_map = choice(
    "Close on a PCA map",
    question="Rows with $64$ columns are projected onto their first two principal axes. Two of them are drawn "
    "$0.2$ apart. What is certain about their Euclidean distance in the data?",
    right="It is at least $0.2$, and may be far more.",
    because="The projection drops their differences along the other $62$ axes. So rows that are drawn far "
    "apart do differ, but rows that are drawn together need not be alike.",
    wrong={
        "It is at most $0.2$, and may be far less.": "A projection drops differences, "
        "so it can never lengthen a distance.",
        "It is near $0.2$, whichever rows they are.": "PCA keeps the most variance over all the rows, "
        "but one pair may differ almost wholly along the dropped axes.",
        "It is below that of any pair drawn farther apart.": "Some distances shrink far more than others, "
        "so their order is not kept.",
    },
)

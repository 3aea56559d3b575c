"""Problems to do by hand on lesson 05."""

import numpy as np

from rbf_teach.problems import Part, choice, problem, require


def two_targets(rng):
    sigma = rng.choice([2, 2.5, 5])  # 1/(2σ²) needs no rounding
    x = rng.integers(-3, 4) + np.array([0, rng.integers(np.ceil(1.2 * sigma), 2 * sigma + 1)])
    return {
        "x": x,
        "t": rng.choice([-3, -2, -1, 1, 2, 3, 4], 2, replace=False),
        "sigma": sigma,
        "new": rng.integers(x[0] + 1, x[1]),
    }


@problem(
    "Exact interpolation",
    minutes=8,
    inputs=two_targets,
    wording=r"""
        The inputs $x_1 = @x[0]$ and $x_2 = @x[1]$ have the targets $@t[0]$ and $@t[1]$. A network with no
        bias has a unit $G(r) = \exp(-r^2 / (2\sigma^2))$ centered on each input, with $\sigma = @sigma$. It
        passes exactly through both targets.
    """,
    parts=[
        Part(
            "Find the weight of the unit at $x_1$.",
            points=3,
            answer=lambda s: s.w[0],
            mistakes={
                "The weight is not the target, because the other unit is active at this input too.": lambda s: (
                    s.t[0]
                ),
                "That is the other unit's weight.": lambda s: s.w[1],
                "The 2 in 2σ² is missing.": lambda s: (s.t[0] - s.g**2 * s.t[1]) / (1 - s.g**4),
            },
            solution=r"""
                Each unit gives $1$ at its own center, and $\exp(-@exponent) = @g$ at the other. The outputs
                must equal the targets, so $w_1 + @g\, w_2 = @t[0]$ and $@g\, w_1 + w_2 = @t[1]$. The
                determinant is $1 - @g^2 = @det$, and Cramer's rule gives
                $w_1 = (@t[0] - @g \cdot @t[1]) / @det = @w[0]$.
            """,
            tolerance=0.015,
        ),
        Part(
            "Find the output at $x = @new$.",
            points=2,
            answer=lambda s: s.y,
            mistakes={
                "The activations are multiplied by the weights, not by the targets.": lambda s: s.z @ s.t,
                "Each weight belongs with its own unit, and you have swapped them.": lambda s: (
                    s.z[::-1] @ s.w
                ),
                "The network does not join the targets by a straight line.": lambda s: np.interp(
                    s.new, s.x, s.t
                ),
            },
            solution=r"""
                Likewise, $w_2 = (@t[1] - @g \cdot @t[0]) / @det = @w[1]$. The activations at the new input
                are $\exp(-@exponents[0]) = @z[0]$ and $\exp(-@exponents[1]) = @z[1]$. So the output is
                $@w[0] \cdot @z[0] + @w[1] \cdot @z[1] = @y$.
            """,
            tolerance=0.015,
        ),
    ],
)
def interpolation_by_hand(s):
    s.exponent = (s.x[1] - s.x[0]) ** 2 / (2 * s.sigma**2)
    s.g = np.exp(-s.exponent)
    s.det = 1 - s.g**2
    s.w = (s.t - s.g * s.t[::-1]) / s.det
    s.exponents = (s.new - s.x) ** 2 / (2 * s.sigma**2)
    s.z = np.exp(-s.exponents)
    s.y = s.z @ s.w


@problem(
    "The normal equations",
    minutes=9,
    inputs=lambda rng: {
        "z": rng.choice(np.arange(1, 11), 4, replace=False) / 10,
        "t": rng.choice(np.arange(1, 8), 4, replace=False),
        "e": rng.choice([-9, -7, -6, -4, -3, -2, 2, 3, 4, 6, 7, 9], 3, replace=False) / 10,
    },
    wording=r"""
        A network has one unit and a bias, so its output is $y = w z + b$. At four training points, the
        activations $z$ are $@z[0]$, $@z[1]$, $@z[2]$ and $@z[3]$, and the targets $t$ are $@t[0]$, $@t[1]$,
        $@t[2]$ and $@t[3]$. Training minimizes $E = \frac12 \sum (y - t)^2$.
    """,
    parts=[
        Part(
            "Find the weight $w$.",
            points=3,
            answer=lambda s: s.w,
            mistakes={
                "That is the best weight with no bias. The two must be found together.": lambda s: (
                    s.zt / s.zz
                ),
                "That is the bias. Check the order of your unknowns.": lambda s: s.b,
                "The column of ones times itself gives the number of points, not 1.": lambda s: (
                    (s.zt - s.sum_z * s.sum_t) / (s.zz - s.sum_z**2)
                ),
            },
            solution=r"""
                The design matrix $\Phi$ has the columns $z$ and $1$. Both derivatives of $E$ are zero when
                $\Phi^\top \Phi\, \mathbf w = \Phi^\top \mathbf t$. We need $\sum z^2 = @zz$,
                $\sum z = @sum_z$, $\sum z t = @zt$ and $\sum t = @sum_t$. The equations are
                $@zz\, w + @sum_z\, b = @zt$ and $@sum_z\, w + 4 b = @sum_t$. Their determinant is
                $@zz \cdot 4 - @sum_z^2 = @det$, and Cramer's rule gives
                $w = (@zt \cdot 4 - @sum_z \cdot @sum_t) / @det = @w$.
            """,
            tolerance=0.05,
        ),
        Part(
            "Find the bias $b$.",
            points=1,
            answer=lambda s: s.b,
            mistakes={
                "The mean target is the best bias only if the weight is 0.": lambda s: s.sum_t / 4,
                "The unit's mean contribution is subtracted from the mean target, not added.": lambda s: (
                    (s.sum_t + s.sum_z * s.w) / 4
                ),
            },
            solution=r"The second equation gives $b = (@sum_t - @sum_z \cdot @w) / 4 = @b$.",
            tolerance=0.03,
        ),
        Part(
            """
            Another network with a bias is trained in the same way on four other points. Three of its
            residuals $y - t$ are $@e[0]$, $@e[1]$ and $@e[2]$. Find the fourth.
            """,
            points=2,
            answer=lambda s: s.last,
            mistakes={
                "Check the sign: the fourth residual must cancel the others.": lambda s: -s.last,
                "It is the sum of the others that must be canceled, not their mean.": lambda s: s.last / 3,
            },
            solution=r"""
                At the minimum, $\partial E / \partial b = \sum (y - t) = 0$, whatever the units are. So the
                fourth residual is $-(@e[0] + @e[1] + @e[2]) = @last$.
            """,
        ),
    ],
)
def least_squares_by_hand(s):
    s.zz, s.sum_z, s.zt, s.sum_t = s.z @ s.z, s.z.sum(), s.z @ s.t, s.t.sum()
    s.det = 4 * s.zz - s.sum_z**2
    require(s.det > 1, "the activations are too much alike")
    s.w = (4 * s.zt - s.sum_z * s.sum_t) / s.det
    require(1 < abs(s.w) < 7, "the weight is tiny, or magnifies rounding errors")
    s.b = (s.sum_t - s.sum_z * s.w) / 4
    s.last = -s.e.sum()


def three_around(mean, most, rng):
    """Return three whole numbers with this mean, none equal to it, and none farther off than `most`."""
    first = rng.integers(1, most)
    second = rng.integers(1, most - first + 1)
    return mean + rng.choice([-1, 1]) * rng.permutation([first, second, -first - second])


@problem(
    "Ridge regression",
    minutes=9,
    inputs=lambda rng: {
        "z": three_around(rng.integers(4, 7), 5, rng) / 10,
        "t": three_around(rng.choice([-2, -1, 1, 2]), 4, rng),
        "strength": rng.choice([0.1, 0.2, 0.3, 0.4, 0.5]),
        "fraction": rng.choice([0.1, 0.2, 0.25, 0.4]),
    },
    wording=r"""
        A network has one unit and a bias, so its output is $y = w z + b$. At three training points, the
        activations $z$ are $@z[0]$, $@z[1]$ and $@z[2]$, and the targets $t$ are $@t[0]$, $@t[1]$ and
        $@t[2]$. Training minimizes $\frac12 \sum (y - t)^2 + \frac12 \lambda w^2$, so the bias is not
        penalized.
    """,
    parts=[
        Part(
            r"Find $w$ for $\lambda = @strength$.",
            points=3,
            answer=lambda s: s.w,
            mistakes={
                "That is plain least squares, with no penalty.": lambda s: s.zt / s.zz,
                "That is the best weight with no bias. The two must be found together.": lambda s: (
                    s.z @ s.t / (s.z @ s.z + s.strength)
                ),
                "The ½ cancels when you differentiate, so all of λ is added, and not half.": lambda s: (
                    s.zt / (s.zz + s.strength / 2)
                ),
                "The bias is not penalized, so λ is added in the weight's equation only.": lambda s: (
                    np.linalg.solve(
                        [[s.z @ s.z + s.strength, s.z.sum()], [s.z.sum(), 3 + s.strength]],
                        [s.z @ s.t, s.t.sum()],
                    )[0]
                ),
            },
            solution=r"""
                A free bias takes care of the means, $\bar z = @mean_z$ and $\bar t = @mean_t$, so we subtract
                them. That leaves $\mathbf z_c = @zc$ and $\mathbf t_c = @tc$, with $\sum z_c^2 = @zz$ and
                $\sum z_c t_c = @zt$. The penalty adds $\lambda$ to the first sum, and so
                $w = @zt / (@zz + @strength) = @w$.
            """,
            tolerance=0.01,
        ),
        Part(
            r"Find $b$ for the same $\lambda$.",
            points=1,
            answer=lambda s: s.b,
            mistakes={
                "The mean target is the best bias only if the weight is 0.": lambda s: s.mean_t,
                "The bias is not penalized, but it does change when the weight shrinks.": lambda s: (
                    s.mean_t - s.mean_z * s.zt / s.zz
                ),
                "The unit's mean contribution is subtracted from the mean target, not added.": lambda s: (
                    s.mean_t + s.mean_z * s.w
                ),
            },
            solution=r"""
                The residuals must add up to zero, so $b = \bar t - \bar z\, w$. That is
                $@mean_t - @mean_z \cdot @w = @b$.
            """,
            tolerance=0.01,
        ),
        Part(
            r"Which $\lambda$ shrinks $w$ to $@fraction$ times its value without the penalty?",
            points=2,
            answer=lambda s: s.needed,
            mistakes={
                "That is the whole denominator, of which λ is only a part.": lambda s: s.zz / s.fraction,
                "That takes the given fraction away, and it should be what remains.": lambda s: (
                    s.zz / (1 - s.fraction) - s.zz
                ),
                "With a free bias, the activations have to be centered first.": lambda s: (
                    s.z @ s.z * (1 / s.fraction - 1)
                ),
            },
            solution=r"""
                Only the denominator of $w$ changes, so ridge multiplies $w$ by the filter factor
                $@zz / (@zz + \lambda)$. This equals $@fraction$ when
                $\lambda = @zz / @fraction - @zz = @needed$.
            """,
        ),
    ],
)
def ridge_by_hand(s):
    require((s.z > 0) & (s.z <= 1), "an activation is impossible")
    s.mean_z, s.mean_t = s.z.mean(), s.t.mean()
    s.zc, s.tc = s.z - s.mean_z, s.t - s.mean_t
    s.zz, s.zt = s.zc @ s.zc, s.zc @ s.tc
    require(s.zz > 0.1, "the activations are too much alike")
    s.w = s.zt / (s.zz + s.strength)
    s.b = s.mean_t - s.mean_z * s.w
    s.needed = s.zz / s.fraction - s.zz


def two_patterns(rng):
    a, b = rng.permutation([0.6, 0.8])
    return {
        "s": np.array([rng.integers(20, 41), rng.integers(1, 3)]) / 10,
        "v": np.array([[a, b], [b, -a]]),
        "ut": np.array([rng.integers(3, 10), rng.choice([-0.9, -0.8, -0.7, -0.6, 0.6, 0.7, 0.8, 0.9])]),
        "strength": rng.choice([0.2, 0.3, 0.4, 0.5]),
    }


@problem(
    "A small singular value",
    minutes=9,
    inputs=two_patterns,
    wording=r"""
        A network has two units and no bias. Its matrix of activations has the singular value decomposition
        $Z = U S V^\top$, with $s_1 = @s[0]$ and $s_2 = @s[1]$. The columns of $V$ are $\mathbf v_1 = @v[0]$
        and $\mathbf v_2 = @v[1]$. The columns of $U$ and the targets $\mathbf t$ give
        $\mathbf u_1^\top \mathbf t = @ut[0]$ and $\mathbf u_2^\top \mathbf t = @ut[1]$.
    """,
    parts=[
        Part(
            "Find the condition number of the matrix in the normal equations.",
            points=1,
            answer=lambda s: s.kappa,
            mistakes={
                "That is the condition number of Z, but the normal equations hold ZᵀZ.": lambda s: (
                    s.s[0] / s.s[1]
                ),
                "The largest singular value is divided by the smallest, not the reverse.": lambda s: (
                    1 / s.kappa
                ),
            },
            solution=r"""
                The matrix is $Z^\top Z = V S^2 V^\top$, whose singular values are the squares of those of
                $Z$. So $\kappa = (@s[0] / @s[1])^2 = @kappa$.
            """,
        ),
        Part(
            r"Find the first weight of the least-squares solution, $\mathbf w = Z^+ \mathbf t$.",
            points=2,
            answer=lambda s: s.w,
            mistakes={
                "The pseudoinverse divides by the singular values, and you multiplied.": lambda s: (
                    (s.ut * s.s) @ s.v[:, 0]
                ),
                "The second singular value is small but not zero, so its term stays.": lambda s: (
                    s.amount[0] * s.v[0, 0]
                ),
                "That is the amount of the first pattern, and not yet a weight.": lambda s: s.amount[0],
            },
            solution=r"""
                The weights hold the amount $\mathbf u_k^\top \mathbf t / s_k$ of each $\mathbf v_k$. These are
                $@ut[0] / @s[0] = @amount[0]$ and $@ut[1] / @s[1] = @amount[1]$. So
                $w_1 = @amount[0] \cdot @v[0][0] + @amount[1] \cdot @v[1][0] = @w$. The targets hold little of
                $\mathbf u_2$, but the small $s_2$ magnifies it.
            """,
        ),
        Part(
            r"""
            Find the first weight if training minimizes
            $\frac12 \sum (y - t)^2 + \frac12 \lambda \lVert \mathbf w \rVert^2$, with $\lambda = @strength$.
            """,
            points=3,
            answer=lambda s: s.ridge_w,
            mistakes={
                "The filter factor holds the square of the singular value.": lambda s: (
                    (s.ut / (s.s + s.strength)) @ s.v[:, 0]
                ),
                "Ridge does not shrink all patterns alike. Each has its own filter factor.": lambda s: (
                    s.w / (1 + s.strength)
                ),
                "Ridge shrinks the second pattern, but does not remove all of it.": lambda s: (
                    s.kept[0] * s.v[0, 0]
                ),
            },
            solution=r"""
                Ridge multiplies each amount by $s_k^2 / (s_k^2 + \lambda)$, which makes it
                $s_k\, \mathbf u_k^\top \mathbf t / (s_k^2 + \lambda)$. The first changes little:
                $@s[0] \cdot @ut[0] / (@s[0]^2 + @strength) = @kept[0]$. The second shrinks greatly:
                $@s[1] \cdot @ut[1] / (@s[1]^2 + @strength) = @kept[1]$. So
                $w_1 = @kept[0] \cdot @v[0][0] + @kept[1] \cdot @v[1][0] = @ridge_w$.
            """,
            tolerance=0.01,
        ),
    ],
)
def pseudoinverse_by_hand(s):
    s.kappa = (s.s[0] / s.s[1]) ** 2
    s.amount = s.ut / s.s
    s.w = s.amount @ s.v[:, 0]
    s.kept = s.s * s.ut / (s.s**2 + s.strength)
    s.ridge_w = s.kept @ s.v[:, 0]


def two_pairs(rng):
    """The pairs are equally wide, so that only three of the eight activations differ.

    They lie close together, since three decimals are too few for 1/(2σ²) when σ is large.
    """
    shift = rng.integers(5, 21)
    spread = 2 * rng.integers(1, (shift + 3) // 4)
    x = rng.integers(0, 10) + np.array([0, spread, shift, shift + spread])
    return {"x": x / 10, "t": rng.choice([-2, -1, 1, 2, 3], 4), "new": rng.integers(x[1] + 1, x[2]) / 10}


@problem(
    "Two-stage training",
    minutes=15,
    inputs=two_pairs,
    wording=r"""
        The inputs $@x[0]$, $@x[1]$, $@x[2]$ and $@x[3]$ have the targets $@t[0]$, $@t[1]$, $@t[2]$ and
        $@t[3]$. Train a network with two units $G(r) = \exp(-r^2 / (2\sigma^2))$ and no bias, without
        standardizing. The centers come from k-means, started at $c_1 = @x[0]$ and $c_2 = @x[3]$. The width
        $\sigma$ is the mean distance from a center to the nearest other center. The weights minimize
        $E = \frac12 \sum (y - t)^2$.
    """,
    parts=[
        Part(
            r"Place the centers, and find $\sigma$.",
            points=2,
            answer=lambda s: s.sigma,
            mistakes={
                "That uses the starting centers, but k-means moves them.": lambda s: np.ptp(s.x),
                "Both centers have this distance to a neighbor, so the mean does not halve it.": lambda s: (
                    s.sigma / 2
                ),
                "That is σ², and not σ.": lambda s: s.sigma**2,
            },
            solution=r"""
                The two smaller inputs go to the first center, and the two larger to the second. Their means
                are $c_1 = @c[0]$ and $c_2 = @c[1]$, and no point then changes its cluster. Each center is the
                other's nearest, so $\sigma = c_2 - c_1 = @sigma$.
            """,
        ),
        Part(
            "Find the first unit's activation at the input $@x[3]$.",
            points=1,
            answer=lambda s: s.Z[3, 0],
            mistakes={
                "The 2 in 2σ² is missing.": lambda s: s.Z[3, 0] ** 2,
                "The distance has to be squared.": lambda s: np.exp(-s.r[3] / (2 * s.sigma**2)),
                "The width has to be squared.": lambda s: s.Z[3, 0] ** s.sigma,
            },
            solution=r"""
                The distance from $c_1$ is $@r[3]$, so the activation is
                $\exp(-@r[3]^2 / (2 \cdot @sigma^2)) = @Z[3][0]$.
            """,
        ),
        Part(
            "Find the first unit's weight.",
            points=5,
            answer=lambda s: s.w[0],
            mistakes={
                "The units overlap, so their weights cannot be fitted one at a time.": lambda s: (
                    s.right[0] / s.p
                ),
                "That is the second unit's weight.": lambda s: s.w[1],
                "A weight is not its cluster's mean target, because the other unit adds to it.": lambda s: (
                    s.t[:2].mean()
                ),
            },
            solution=r"""
                In the same way, the first column of $Z$ is $@Z[0][0]$, $@Z[1][0]$, $@Z[2][0]$, $@Z[3][0]$. By
                symmetry, the second is the same in reverse. The best weights solve
                $Z^\top Z\, \mathbf w = Z^\top \mathbf t$. Each column times itself gives $@p$, one times the
                other gives $@q$, and $Z^\top \mathbf t = @right$. So $@p\, w_1 + @q\, w_2 = @right[0]$ and
                $@q\, w_1 + @p\, w_2 = @right[1]$. In Cramer's rule, the determinant is $@p^2 - @q^2 = @det$,
                and the numerator is $@p \cdot @right[0] - @q \cdot @right[1] = @top[0]$. So
                $w_1 = @top[0] / @det = @w[0]$.
            """,
            tolerance=0.05,
        ),
        Part(
            "Find the trained network's output at $x = @new$.",
            points=2,
            answer=lambda s: s.y,
            mistakes={
                "Both units add to the output, and not only the nearer one.": lambda s: (s.z * s.w)[
                    s.z.argmax()
                ],
                "Each weight belongs with its own unit, and you have swapped them.": lambda s: (
                    s.z[::-1] @ s.w
                ),
            },
            solution=r"""
                The other numerator is $@p \cdot @right[1] - @q \cdot @right[0] = @top[1]$, so
                $w_2 = @top[1] / @det = @w[1]$. The new input is at the distances $@new_r[0]$ and $@new_r[1]$
                from the centers, where the activations are $@z[0]$ and $@z[1]$. So the output
                $w_1 z_1 + w_2 z_2$ is $@w[0] \cdot @z[0] + @w[1] \cdot @z[1] = @y$.
            """,
            tolerance=0.02,
        ),
    ],
)
def two_stage_training(s):
    s.c = s.x.reshape(2, 2).mean(axis=1)
    s.sigma = s.c[1] - s.c[0]
    s.r = abs(s.x - s.c[0])
    s.Z = np.exp(-((s.x[:, None] - s.c) ** 2) / (2 * s.sigma**2))
    s.p, s.q = s.Z[:, 0] @ s.Z
    s.right = s.t @ s.Z
    s.det = s.p**2 - s.q**2
    s.top = s.p * s.right - s.q * s.right[::-1]
    s.w = s.top / s.det
    require(abs(s.w) > 0.3, "a unit hardly matters")
    require(abs(s.w[0] - s.w[1]) < 8, "the weights magnify rounding errors")
    s.new_r = abs(s.new - s.c)
    s.z = np.exp(-(s.new_r**2) / (2 * s.sigma**2))
    s.y = s.z @ s.w


twin_units = choice(
    "Twin units",
    question="In a least-squares fit, a unit has the weight $6$. We add an exact copy of that unit, and solve "
    "again with the pseudoinverse. Which weights do the two get?",
    right="$3$ and $3$.",
    because="Every pair that adds up to $6$ fits equally well, and the pseudoinverse picks the shortest.",
    wrong={
        "$6$ and $0$.": "That fits equally well, but it is not the shortest vector of weights that does.",
        "$6$ and $6$.": "The weights are found together. These would double the bump, and spoil the fit.",
        r"$+\infty$ and $-\infty$.": "The pseudoinverse leaves out a singular value of 0, "
        "and does not divide by it.",
    },
)

stronger_ridge = choice(
    "A stronger ridge",
    question=r"We raise the ridge strength $\lambda$, and fit the same units to the same data again. The bias "
    "is not penalized. What is certain?",
    right="The training error does not fall.",
    because="A stronger penalty gives up some of the fit, in return for a shorter vector of weights.",
    wrong={
        "The test error does not rise.": "It often falls at first, but too much ridge flattens the curve.",
        "No single weight grows in size.": "The sum of their squares shrinks, "
        "but one weight may grow as it takes over from others.",
        "The bias does not change.": "It is not penalized, but it moves to make up for the changed weights.",
    },
)

textbook_formula = choice(
    "The textbook formula",
    question=r"Wide Gaussians give $\Phi$ singular values from $10$ down to $10^{-10}$. A computer with $16$ "
    r"digits evaluates $(\Phi^\top \Phi)^{-1} \Phi^\top \mathbf t$. What is the likely result?",
    right="Wrong weights, even in the first digit.",
    because=r"The singular values of $\Phi^\top \Phi$ span $22$ powers of ten, so rounding destroys the "
    r"small ones. A solver that works on $\Phi$ itself avoids this.",
    wrong={
        "Right weights, to about $16$ digits.": "The formula is exact, but the arithmetic is not, "
        "and small singular values magnify its rounding errors.",
        "Right weights, to about $5$ digits.": "That counts the digits that Φ itself costs. "
        "Forming ΦᵀΦ squares the singular values, and doubles the loss.",
        "No weights, but an error message.": "Rounding seldom leaves the matrix exactly singular, "
        "so the inverse is usually computed without complaint.",
    },
)

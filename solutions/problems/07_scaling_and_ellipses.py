"""Problems to do by hand on lesson 07."""

import numpy as np

from rbf_teach.problems import Part, choice, problem, require


@problem(
    "Standardizing, and back",
    minutes=7,
    inputs=lambda rng: {
        "column": list(rng.choice(range(2, 20), 4, replace=False)),
        "new": rng.integers(1, 25),
        "m2": 10 * rng.integers(5, 20),
        "v2": rng.integers(3, 10) ** 2,
        "center": rng.choice([-1.8, -1.4, -1.2, -0.6, -0.4, 0.4, 0.6, 1.2, 1.4, 1.8]),
    },
    wording=r"""
        A network is trained on four standardized rows. Before standardizing, their first column held the
        values $@column$. Their second column had the mean $@m2$ and the variance $@v2$. Variances are
        computed by dividing by $N$, the number of rows.
    """,
    parts=[
        Part(
            "A new row has $@new$ in the first column. Which value does the network receive in its place?",
            points=3,
            answer=lambda s: s.u,
            mistakes={
                "You divided by the variance. Divide by its square root.": lambda s: s.offset / s.variance,
                "Your variance divides by N − 1, and this problem divides by N.": lambda s: (
                    s.offset / np.std(s.column, ddof=1)
                ),
                "The new row must not count in the mean or the standard deviation.": lambda s: (
                    (s.new - np.mean([*s.column, s.new])) / np.std([*s.column, s.new])
                ),
                "The mean has to be subtracted before you divide.": lambda s: s.new / s.deviation,
            },
            solution=r"""
                The scaling is part of the model, so it comes from the training rows alone. Their mean is
                $@mean$, and their offsets from it are $@offsets$. The squares of these add up to $@squares$,
                so the variance is $@squares / 4 = @variance$, and $s = \sqrt{@variance} = @deviation$. The
                network receives $(@new - @mean) / @deviation = @u$.
            """,
        ),
        Part(
            "One center has the second coordinate $@center$. What is that in the column's original units?",
            points=2,
            answer=lambda s: s.original,
            mistakes={
                "Multiply by the standard deviation, and not by the variance.": lambda s: (
                    s.m2 + s.v2 * s.center
                ),
                "The mean has to be added back.": lambda s: s.s2 * s.center,
                "Undo the steps in reverse order: multiply first, and then add.": lambda s: (
                    (s.center + s.m2) * s.s2
                ),
            },
            solution=r"""
                Centers are placed among the standardized rows, so we undo the scaling. The standard deviation
                is $\sqrt{@v2} = @s2$, and $x = m + s u = @m2 + @s2 \cdot @center = @original$.
            """,
        ),
    ],
)
def standardize_and_undo(s):
    require(sum(s.column) % 4 == 0, "the mean is not whole")
    s.mean = np.mean(s.column)
    s.offsets = [each - s.mean for each in s.column]
    s.squares = np.sum(np.square(s.offsets))
    s.variance = s.squares / 4
    s.deviation = np.sqrt(s.variance)
    s.offset = s.new - s.mean
    s.u = s.offset / s.deviation
    s.s2 = np.sqrt(s.v2)
    s.original = s.m2 + s.s2 * s.center


@problem(
    "The covariance of four points",
    minutes=8,
    inputs=lambda rng: {"X": rng.integers(0, 5, (4, 2)) * 2 + rng.integers(0, 2, 2)},
    wording=r"""
        A table has the four rows $@X[0]$, $@X[1]$, $@X[2]$ and $@X[3]$. Variances and covariances are computed
        by dividing by $N$, the number of rows.
    """,
    parts=[
        Part(
            r"Find the entry $\Sigma_{12}$ of its covariance matrix.",
            points=2,
            answer=lambda s: s.covariance,
            mistakes={
                "You divided by N − 1, and this problem divides by N.": lambda s: s.total / 3,
                "That is the sum of the products. The covariance is their mean.": lambda s: s.total,
                "Subtract each column's mean before you multiply.": lambda s: s.X.prod(axis=1).mean(),
            },
            solution=r"""
                The covariance is the mean product of the offsets from the mean row. That row is $@mean$, so the
                offsets are $@offsets[0]$, $@offsets[1]$, $@offsets[2]$ and $@offsets[3]$. Their products are
                $@products$, so $\Sigma_{12} = @total / 4 = @covariance$.
            """,
        ),
        Part(
            r"Both columns are now standardized. Find the new value of $\Sigma_{12}$.",
            points=3,
            answer=lambda s: s.correlation,
            mistakes={
                "Standardizing makes the variances 1, but it does not remove the slant.": lambda s: 0,
                "The covariance changes when the columns are rescaled.": lambda s: s.covariance,
                "Each column is divided by its standard deviation, and not by its variance.": lambda s: (
                    s.covariance / s.variances.prod()
                ),
            },
            solution=r"""
                The mean squared offsets are $@variances[0]$ and $@variances[1]$, so $s_1 = @deviations[0]$ and
                $s_2 = @deviations[1]$. Standardizing divides every product by $s_1 s_2$, so $\Sigma_{12}$
                becomes $@covariance / (@deviations[0] \cdot @deviations[1]) = @correlation$. It is not $0$:
                the columns are still correlated.
            """,
        ),
    ],
)
def covariance_of_points(s):
    require(len(np.unique(s.X, axis=0)) == 4, "two rows are equal")
    require(s.X.sum(axis=0) % 4 == 0, "a mean is not whole")
    s.mean = s.X.mean(axis=0)
    s.offsets = s.X - s.mean
    s.products = list(s.offsets.prod(axis=1))
    s.total = sum(s.products)
    s.covariance = s.total / 4
    s.variances = (s.offsets**2).mean(axis=0)
    s.deviations = np.sqrt(s.variances)
    s.correlation = s.covariance / s.deviations.prod()


def fish_and_centers(rng):
    """Draw one center that differs from the fish mostly in length, and one that differs mostly in mass."""
    x = np.array([rng.integers(25, 36), 10 * rng.integers(30, 50)])
    gaps = [[rng.integers(5, 11), 10 * rng.integers(1, 4)], [rng.integers(1, 4), 10 * rng.integers(4, 10)]]
    return {
        "x": x,
        "c": x + rng.permutation(gaps) * rng.choice([-1, 1], (2, 2)),
        "Sigma": np.diag([rng.integers(2, 9), 10 * rng.integers(3, 10)]) ** 2,
    }


@problem(
    "Which center is nearer?",
    minutes=9,
    inputs=fish_and_centers,
    wording=r"""
        A table holds the lengths of some fish in centimeters, and their masses in grams. Its covariance matrix
        is $\Sigma = @Sigma$. Two centers lie at $\mathbf c_1 = @c[0]$ and $\mathbf c_2 = @c[1]$.
    """,
    parts=[
        Part(
            r"""
                Find the Mahalanobis distance $D$ from the fish $@x$ to each center, and give the smaller of
                the two.
            """,
            points=4,
            answer=lambda s: s.D,
            mistakes={
                "That is D². Take its square root.": lambda s: s.D2.min(),
                "That center is the nearer one only by the Euclidean distance.": lambda s: s.D2.max() ** 0.5,
                "The diagonal of Σ holds variances, which are already squares.": lambda s: np.sqrt(
                    (s.gap**2 / s.variances**2).sum(axis=1).min()
                ),
                "Divide each squared difference by the variance, and not by its root.": lambda s: np.sqrt(
                    (s.gap**2 / s.variances**0.5).sum(axis=1).min()
                ),
            },
            solution=r"""
                For a diagonal $\Sigma$, each squared difference is divided by its column's variance. The
                difference from $\mathbf c_1$ is $@gap[0]$, so $D^2 = @terms[0][0] + @terms[0][1] = @D2[0]$.
                From $\mathbf c_2$ it is $@gap[1]$, so $D^2 = @terms[1][0] + @terms[1][1] = @D2[1]$. The smaller
                distance is $D = \sqrt{@least} = @D$, to $\mathbf c_@nearer$. The Euclidean distance would
                choose the other center, because the grams dominate it.
            """,
        ),
        Part(
            r"""
                The lengths are converted to millimeters. What share of the mean squared Euclidean distance
                between two random rows then comes from the length? Give a number between $0$ and $1$.
            """,
            points=2,
            answer=lambda s: s.share,
            mistakes={
                "That is the share in centimeters. A Euclidean distance depends on the units.": lambda s: (
                    s.variances[0] / s.variances.sum()
                ),
                "A variance is a mean square, so it grows by the square of the factor.": lambda s: (
                    10 * s.variances[0] / (10 * s.variances[0] + s.variances[1])
                ),
                "The shares follow the variances, and not the standard deviations.": lambda s: (
                    s.in_mm**0.5 / (s.in_mm**0.5 + s.variances[1] ** 0.5)
                ),
            },
            solution=r"""
                A column's share of the squared distance is its share of the total variance. The lengths grow
                $10$ times, so their variance becomes $100 \cdot @variances[0] = @in_mm$. The share is
                $@in_mm / (@in_mm + @variances[1]) = @share$.
            """,
        ),
    ],
)
def diagonal_mahalanobis(s):
    s.variances = np.diag(s.Sigma)
    s.gap = s.x - s.c
    s.terms = s.gap**2 / s.variances
    s.D2 = s.terms.sum(axis=1)
    require(s.D2.argmin() != (s.gap**2).sum(axis=1).argmin(), "both distances choose the same center")
    require(np.ptp(s.D2) > 0.3, "the distances are nearly tied")
    s.nearer = s.D2.argmin() + 1
    s.least = s.D2.min()
    s.D = np.sqrt(s.least)
    s.in_mm = 100 * s.variances[0]
    s.share = s.in_mm / (s.in_mm + s.variances[1])


def squared_by_rounded_inverse(gap, Sigma):
    """Return D², as found by a student who writes the inverse of Σ in decimals."""
    return gap @ np.round(np.linalg.inv(Sigma), 3) @ gap


def slanted_cloud(rng):
    variance, covariance = rng.integers(4, 13), rng.choice([-1, 1]) * rng.integers(2, 8)
    mean = rng.integers(1, 7, 2)
    return {
        "Sigma": np.array([[variance, covariance], [covariance, variance]]),
        "m": mean,
        "x": mean + rng.choice([-4, -3, -2, -1, 1, 2, 3, 4], 2),
    }


@problem(
    "Whitening a point",
    minutes=9,
    inputs=slanted_cloud,
    wording=r"""
        A table has the mean row $@m$ and the covariance matrix $\Sigma = @Sigma$. The eigenvectors of $\Sigma$
        are $\mathbf v_1 = (1, 1) / \sqrt 2$ and $\mathbf v_2 = (1, -1) / \sqrt 2$. The table is whitened, with
        these as its new axes.
    """,
    parts=[
        Part(
            r"Find the whitened coordinate along $\mathbf v_1$ of the point $\mathbf x = @x$.",
            points=3,
            answer=lambda s: s.white[0],
            mistakes={
                "An eigenvalue is a variance, so divide by its square root.": lambda s: s.along[0] / s.e[0],
                "Measure the point from the mean row.": lambda s: s.x.sum() / np.sqrt(2 * s.e[0]),
                "The variance along an eigenvector is its eigenvalue, and not a diagonal entry.": lambda s: (
                    s.along[0] / np.sqrt(s.Sigma[0, 0])
                ),
                "The eigenvector has length 1, and you left out its √2.": lambda s: s.white[0] * np.sqrt(2),
            },
            solution=r"""
                Multiplying gives $\Sigma \mathbf v_1 = @e[0] \, \mathbf v_1$, so the variance along
                $\mathbf v_1$ is $e_1 = @e[0]$. The offset from the mean is $@gap$, and its coordinate along
                $\mathbf v_1$ is $(@gap[0] + @gap[1]) / \sqrt 2 = @along[0]$. Whitening counts this in standard
                deviations: $\tilde x_1 = @along[0] / \sqrt{@e[0]} = @white[0]$.
            """,
        ),
        Part(
            r"After whitening, what is the Euclidean distance from that point to the mean row?",
            points=3,
            answer=lambda s: s.D,
            mistakes={
                "That is the squared distance. Take its square root.": lambda s: s.D2,
                "That is the distance before whitening.": lambda s: np.linalg.norm(s.gap),
                "That is the distance after standardizing, which ignores the slant.": lambda s: (
                    np.linalg.norm(s.gap) / np.sqrt(s.Sigma[0, 0])
                ),
            },
            solution=r"""
                In the same way, $e_2 = @e[1]$, and the coordinate along $\mathbf v_2$ is
                $(@gap[0] - @gap[1]) / \sqrt 2 = @along[1]$. So
                $\tilde x_2 = @along[1] / \sqrt{@e[1]} = @white[1]$. The mean is now the origin, and
                $\tilde x_1^2 + \tilde x_2^2 = @D2$. The distance is $\sqrt{@D2} = @D$, which is the Mahalanobis
                distance in the original table.
            """,
        ),
    ],
)
def whiten_a_point(s):
    s.e = s.Sigma[0, 0] + np.array([1, -1]) * s.Sigma[0, 1]
    require(s.e > 1, "an eigenvalue is 1 or less")
    s.gap = s.x - s.m
    require(abs(s.gap[0]) != abs(s.gap[1]), "the point lies on an axis")
    s.along = (s.gap[0] + np.array([1, -1]) * s.gap[1]) / np.sqrt(2)
    s.white = s.along / np.sqrt(s.e)
    s.D2 = (s.white**2).sum()
    s.D = np.sqrt(s.D2)
    by_decimals = np.sqrt(squared_by_rounded_inverse(s.gap, s.Sigma))
    require(abs(by_decimals - s.D) < 0.003, "rounding the inverse spoils the answer")


def ellipse_and_points(rng):
    """Draw a unit, and two points that mirror each other in a vertical line through its center."""
    first, second = rng.choice(range(2, 8), 2, replace=False)
    covariance = rng.choice([-3, -2, -1, 1, 2, 3])
    c, gap = rng.integers(-2, 4, 2), rng.choice([-2, -1, 1, 2], 2)
    return {
        "Sigma": np.array([[first, covariance], [covariance, second]]),
        "c": c,
        "x": c + gap,
        "mirrored": c + gap * [-1, 1],
        "d": rng.integers(4, 10),
        "H": rng.integers(3, 9),
    }


@problem(
    "An elliptical unit",
    minutes=12,
    inputs=ellipse_and_points,
    wording=r"""
        An elliptical unit has the center $@c$ and the covariance matrix $\Sigma = @Sigma$. Its activation is
        $\exp(-D^2 / 2)$, where $D$ is the Mahalanobis distance from the center.
    """,
    parts=[
        Part(
            r"Find $D^2$ at the point $@x$.",
            points=4,
            answer=lambda s: s.D2[0],
            mistakes={
                "The distance uses the inverse of Σ, and not Σ itself.": lambda s: s.gap @ s.Sigma @ s.gap,
                "You used only the diagonal of Σ.": lambda s: (s.gap**2 / np.diag(s.Sigma)).sum(),
                "In the inverse, the entries off the diagonal change their sign.": lambda s: s.D2[1],
                "The inverse has to be divided by the determinant.": lambda s: s.form[0],
            },
            solution=r"""
                The distance is given by $D^2 = (\mathbf x - \mathbf c)^\top \Sigma^{-1} (\mathbf x - \mathbf c)$.
                The determinant is $@Sigma[0][0] \cdot @Sigma[1][1] - @Sigma[0][1]^2 = @det$, so
                $\Sigma^{-1} = \frac{1}{@det} @adjugate$. The offset is $@gap$, and the matrix of whole numbers
                takes it to $@turned[0]$. The dot product of these two vectors is $@form[0]$, so
                $D^2 = @form[0] / @det = @D2[0]$.
            """,
        ),
        Part(
            r"Find the activation at the point $@mirrored$.",
            points=2,
            answer=lambda s: s.z,
            mistakes={
                "The two points differ in D. Check the sign of the term that mixes the coordinates.": lambda s: (
                    np.exp(-s.D2[0] / 2)
                ),
                "You used only the diagonal of Σ.": lambda s: np.exp(
                    -(s.gap**2 / np.diag(s.Sigma)).sum() / 2
                ),
                "The exponent is half of D², and you left out the half.": lambda s: s.z**2,
            },
            solution=r"""
                The offset is $@other_gap$, which the same matrix takes to $@turned[1]$. So
                $D^2 = @form[1] / @det = @D2[1]$, and $z = \exp(-@D2[1] / 2) = @z$. The two points are equally far
                from the center by the Euclidean distance, but not by $D$, because the ellipse is slanted.
            """,
        ),
        Part(
            r"""
                A network with $@d$ inputs has $@H$ such units, each with its own center and covariance matrix,
                and one output with a bias. How many free parameters does it have?
            """,
            points=2,
            answer=lambda s: s.count,
            mistakes={
                "A covariance matrix is symmetric, so not all of its entries are free.": lambda s: (
                    s.H * (s.d + s.d**2 + 1) + 1
                ),
                "The diagonal of each covariance matrix counts too, and so does each center.": lambda s: (
                    s.count - s.H * s.d
                ),
                "The bias is missing.": lambda s: s.count - 1,
                "Each unit also has a weight.": lambda s: s.count - s.H,
            },
            solution=r"""
                A covariance matrix is symmetric, so it has $d(d + 1)/2 = @entries$ free entries. With its center
                and its weight, a unit has $@entries + @d + 1 = @per_unit$ parameters. With the bias, the total is
                $@H \cdot @per_unit + 1 = @count$.
            """,
        ),
    ],
)
def elliptical_activation(s):
    (first, covariance), (_, second) = s.Sigma
    s.det = first * second - covariance**2
    require(s.det > 5, "a small determinant magnifies the rounding")
    s.adjugate = np.array([[second, -covariance], [-covariance, first]])
    s.gap, s.other_gap = gaps = np.array([s.x, s.mirrored]) - s.c
    s.turned = gaps @ s.adjugate
    s.form = (s.turned * gaps).sum(axis=1)
    s.D2 = s.form / s.det
    by_decimals = squared_by_rounded_inverse(s.gap, s.Sigma)
    require(abs(by_decimals - s.D2[0]) < 0.003, "rounding the inverse spoils the answer")
    s.z = np.exp(-s.D2[1] / 2)
    s.entries = s.d * (s.d + 1) // 2
    s.per_unit = s.entries + s.d + 1
    s.count = s.H * s.per_unit + 1


scaling_of_new_rows = choice(
    "Scaling new rows",
    question="A network was trained on standardized rows of birds of all sizes. A batch of heavy birds arrives. "
    "Which mean and standard deviation should scale it?",
    right="Those of the training rows.",
    because="The centers were placed in the training rows' coordinates, so that scaling is part of the model.",
    wrong={
        "Those of the new batch.": "The heavy birds would then get the coordinates of average birds.",
        "Those of all the rows together.": "That shifts the coordinates while the centers stay, and makes a "
        "bird's prediction depend on the rest of its batch.",
        "None, since training is over.": "The centers are in standardized coordinates, so raw rows would be far "
        "from all of them.",
    },
)

grams_to_kilograms = choice(
    "From grams to kilograms",
    question="A table holds lengths and masses. We convert the masses from grams to kilograms, and compute "
    r"$\Sigma$ again. What happens to the Mahalanobis distance between two rows?",
    right="It stays the same, for any table.",
    because=r"The distance counts standard deviations. The offsets shrink, and $\Sigma$ shrinks to match them.",
    wrong={
        "It shrinks, as the masses count less.": "That is true of the Euclidean distance. Here each offset is "
        "measured against the spread, which shrinks too.",
        "It grows, as their variance is smaller.": "The variance is smaller, but so are the squared offsets, by "
        "the same factor.",
        r"It stays the same only if $\Sigma$ is diagonal.": "The covariances are rescaled along with the "
        "variances, so the factor cancels for a slanted cloud too.",
    },
)

columns_of_noise = choice(
    "Columns of noise",
    question="A network of round units predicts the ground's height well from two map coordinates. We add eight "
    "columns of random numbers, standardize, and train it again. What happens to its test error?",
    right="It rises, because the noise enters every distance.",
    because="A round unit counts all columns alike, so rows that are neighbors on the map are no longer near.",
    wrong={
        "It stays, because those columns get weights near zero.": "The weights belong to the units. No weight "
        "belongs to a column, so none can turn a column off.",
        "It stays, because standardizing shrinks the noise.": "Standardizing gives each column of noise the same "
        "share of the distance as a map coordinate.",
        "It falls, because more inputs allow a closer fit.": "The new columns say nothing about the height, so "
        "whatever is fitted to them fails on new rows.",
    },
)

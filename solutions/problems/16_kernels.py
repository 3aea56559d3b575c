"""Problems to do by hand on lesson 16."""

import numpy as np

from rbf_teach.problems import Part, choice, problem, require


@problem(
    "Is it a kernel?",
    minutes=9,
    inputs=lambda rng: {
        "near": rng.integers(14, 20, 2) / 20,
        "far": rng.integers(1, 10) / 20,
        "w": rng.permutation([1, 2, -rng.integers(1, 4)]),
    },
    wording=r"""
        Someone proposes a measure of similarity as a kernel. On three points it gives the matrix
        $$K = @K.$$
    """,
    parts=[
        Part(
            r"Find $\mathbf w^\top K \mathbf w$ for $\mathbf w = @w$.",
            points=2,
            answer=lambda s: s.form,
            mistakes={
                "Each entry off the diagonal appears twice in the sum.": lambda s: (s.form + s.w @ s.w) / 2,
                "That is the squared length of Kw, which uses K twice.": lambda s: s.Kw @ s.Kw,
                "That is the sum of the entries of Kw. Each must be multiplied by its weight.": lambda s: (
                    s.Kw.sum()
                ),
            },
            solution=r"""
                First $K \mathbf w = @Kw$. Its dot product with $\mathbf w$ is $@form$. This is positive, but one
                vector of weights cannot show that $K$ is positive definite.
            """,
        ),
        Part(
            r"Find the smallest value of $\mathbf w^\top K \mathbf w$ among all weights $\mathbf w = (1, v, 1)$.",
            points=4,
            answer=lambda s: s.least,
            mistakes={
                "That is the best v. Put it back into the expression.": lambda s: s.v,
                "The entry that joins the first and third points is missing.": lambda s: s.least - 2 * s.far,
                "Each entry off the diagonal appears twice in the sum.": lambda s: 2 + s.far - s.v**2 / 4,
                "That would be the limit for a positive semidefinite matrix. Is this one?": lambda s: 0,
            },
            solution=r"""
                Each entry off the diagonal counts twice, so the value is $v^2 + @slope v + @constant$.
                This parabola is lowest at $v = @v$, where it is $@constant - @v^2 = @least$.
                A squared length cannot be negative, so this similarity has no feature map, and is not a positive
                definite kernel.
            """,
        ),
    ],
)
def is_it_a_kernel(s):
    s.K = np.array([[1, s.near[0], s.far], [s.near[0], 1, s.near[1]], [s.far, s.near[1], 1]])
    s.Kw = s.K @ s.w
    s.form = s.w @ s.Kw
    s.slope, s.constant = 2 * s.near.sum(), 2 + 2 * s.far
    s.v = -s.slope / 2
    s.least = s.constant - s.v**2
    require(s.form > 0 > s.least, "the first weights settle the question, or the second do not")


def first_weight(t, diagonal, k):
    return (diagonal * t[0] - k * t[1]) / (diagonal**2 - k**2)


@problem(
    "Kernel ridge on two points",
    minutes=12,
    inputs=lambda rng: {
        "x": rng.integers(0, 3) + np.array([0, rng.integers(2, 5)]),
        "t": rng.choice([-3, -2, -1, 1, 2, 3], 2, replace=False),
        "sigma": rng.choice([2, 2.5, 3, 4]),
        "ridge": rng.choice([0.2, 0.3, 0.4, 0.5, 0.8]),
        "beyond": rng.integers(1, 3),
    },
    wording=r"""
        The inputs $x_1 = @x[0]$ and $x_2 = @x[1]$ have the targets $@t[0]$ and $@t[1]$. The model is
        $y(x) = \sum_n w_n k(x, x_n)$, with the kernel $k(x, x') = \exp(-\lvert x - x' \rvert / @sigma)$. Its weights
        minimize $\frac12 \lVert K \mathbf w - \mathbf t \rVert^2 + \frac12 \lambda \mathbf w^\top K \mathbf w$,
        where $K$ is the kernel matrix and $\lambda = @ridge$.
    """,
    parts=[
        Part(
            "Find $w_1$.",
            points=4,
            answer=lambda s: s.w[0],
            mistakes={
                "Those weights interpolate the targets. The penalty is missing.": lambda s: first_weight(
                    s.t, 1, s.k
                ),
                "λ is added to the diagonal alone, not to every entry.": lambda s: first_weight(
                    s.t, s.diagonal, s.k + s.ridge
                ),
                "The entries off the diagonal are missing.": lambda s: s.t[0] / s.diagonal,
            },
            solution=r"""
                The gradient is zero when $(K + \lambda I) \mathbf w = \mathbf t$. Between the two inputs, the kernel
                is $\exp(-@r / @sigma) = \exp(-@exponent) = @k$. So
                $$K + \lambda I = @system.$$
                Its determinant is $@diagonal^2 - @k^2 = @det$. By Cramer's rule,
                $w_1 = (@diagonal \cdot @t[0] - @k \cdot @t[1]) / @det$, which is $@w[0]$.
            """,
            tolerance=0.01,
        ),
        Part(
            "Find the output at $x_2$.",
            points=2,
            answer=lambda s: s.y,
            mistakes={
                "The outputs are Kw, with no λ. The penalty keeps them from reaching the targets.": lambda s: (
                    s.t[1]
                ),
                "The first unit is active at this input too.": lambda s: s.w[1],
            },
            solution=r"""
                In the same way, $w_2 = (@diagonal \cdot @t[1] - @k \cdot @t[0]) / @det$, which is $@w[1]$.
                The output is $@k w_1 + w_2 = @y$. It differs from its target by $-\lambda w_2$.
            """,
            tolerance=0.01,
        ),
        Part(
            "Find the output at $x = @new$.",
            points=2,
            answer=lambda s: s.new_y,
            mistakes={
                "The first unit is active at this input too.": lambda s: s.w[1] * s.decay,
                "The kernel's values multiply the weights, not the targets.": lambda s: (
                    s.decay * (s.k * s.t[0] + s.t[1])
                ),
            },
            solution=r"""
                This input is $@beyond$ farther from both centers than $x_2$ is. That multiplies both kernels by
                $\exp(-@beyond / @sigma) = @decay$, so $y = @decay \cdot y(x_2) = @new_y$. Beyond the data, the
                exponential kernel's output simply decays toward $0$.
            """,
            tolerance=0.01,
        ),
    ],
)
def kernel_ridge_on_two_points(s):
    s.r = s.x[1] - s.x[0]
    s.exponent = s.r / s.sigma
    s.k = np.exp(-s.exponent)
    s.diagonal = 1 + s.ridge
    s.system = np.array([[s.diagonal, s.k], [s.k, s.diagonal]])
    s.det = s.diagonal**2 - s.k**2
    s.w = (s.diagonal * s.t - s.k * s.t[::-1]) / s.det
    s.y = s.k * s.w[0] + s.w[1]
    s.new = s.x[1] + s.beyond
    s.decay = np.exp(-s.beyond / s.sigma)
    s.new_y = s.decay * s.y


similarity_is_not_enough = choice(
    "A similarity as a kernel",
    question="A measure of similarity is $1$ for two inputs that are closer than some distance, and $0$ otherwise. "
    "Is it a positive definite kernel?",
    right="No, because its matrix can have a negative eigenvalue.",
    because=r"Take three points in a row, of which only neighbors are close. The weights $(1, -1, 1)$ give "
    r"$\mathbf w^\top K \mathbf w = -1$, which no feature map could give.",
    wrong={
        "Yes, because its matrix never has a negative entry.": (
            "The signs of the entries do not decide. Weights of mixed signs can still make wᵀKw negative."
        ),
        "Yes, because its matrix is symmetric for any points.": (
            "Symmetry makes the eigenvalues real, but does not make them positive."
        ),
        "No, because its matrix can have entries that are zero.": (
            "Zeros do no harm. The identity matrix has many, and is positive definite."
        ),
    },
)

"""Problems to do by hand on lesson 03."""

import numpy as np

from rbf_teach.problems import Part, choice, problem, require


@problem(
    "A forward pass",
    minutes=7,
    inputs=lambda rng: {
        "x": rng.integers(-2, 4, 2),
        "c": rng.integers(-2, 4, (2, 2)),
        "sigma": rng.choice([1, 2, 3], 2, replace=False),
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
                "The exponent's denominator is 2σ², and you left out the 2.": lambda s: s.z[0] ** 2,
                "The distance has to be squared.": lambda s: np.exp(
                    -np.sqrt(s.r2[0]) / (2 * s.sigma[0] ** 2)
                ),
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
                "The 2 in 2σ² is missing.": lambda s: s.z**2 @ s.w + s.b,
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


far_from_the_centers = choice(
    "Far from the centers",
    question="A Gaussian network fits a rising straight line well, from $x = 0$ to $x = 1$. "
    "What is its output at $x = 100$?",
    right="Its bias.",
    because="Every activation is practically 0 there, so the bias is all that is left of the sum.",
    wrong={
        "Roughly the line's value at 100.": "Universal approximation holds on a bounded region, and not beyond.",
        "The line's value at 1.": "The last unit's activation does not stay level. It falls to 0.",
        "Zero, whatever it has learned.": "The activations are 0, but the bias is still added.",
    },
)

"""Problems to do by hand on lesson 15."""

import numpy as np

from rbf_teach.problems import Part, choice, problem, require


@problem(
    "A width for each column",
    minutes=10,
    inputs=lambda rng: {
        "sigma": np.array([rng.choice([2, 4, 5]), rng.choice([10, 20]), rng.choice([50, 100])]),
        "x": rng.integers([1, 10, 4], [7, 25, 10]) * [1, 1, 10],
        "c": rng.integers([1, 10, 4], [7, 25, 10]) * [1, 1, 10],
        "deviations": rng.integers([1, 3, 2], [5, 13, 7]) * [1, 1, 10],
        "twins": rng.choice(np.arange(4, 17), 2, replace=False) / 10,
    },
    wording=r"""
        A network has learned the widths $@sigma$ for its three columns. Its units are exponential,
        $G(r) = e^{-r}$, where $r$ is the Euclidean distance with each column counted in its own width.
    """,
    parts=[
        Part(
            r"Find the activation at $\mathbf x = @x$ of the unit with the center $@c$.",
            points=3,
            answer=lambda s: s.z,
            mistakes={
                "The exponent is r, and you used r².": lambda s: np.exp(-s.r2),
                "That is a Gaussian unit, and this one is exponential.": lambda s: np.exp(-s.r2 / 2),
                "The scaled differences are combined by Pythagoras' theorem, and not just added.": lambda s: (
                    np.exp(-abs(s.scaled).sum())
                ),
            },
            solution=r"""
                The difference from the center is $@gap$. Counted in widths, it is $@scaled$, so the large numbers of
                the third column no longer dominate. The squares add up to $r^2 = @r2$, so $r = @r$, and
                $G = \exp(-@r) = @z$.
            """,
        ),
        Part(
            r"""
                The columns have the standard deviations $@deviations$. Find the relevance of the least relevant
                column, on a scale where the most relevant has $1$.
            """,
            points=2,
            answer=lambda s: s.relevance,
            mistakes={
                "Widths in different units cannot be compared. Use the standard deviations too.": lambda s: (
                    s.sigma.min() / s.sigma.max()
                ),
                "That ratio still has to be divided by the largest one.": lambda s: s.least,
                "A relevance is a ratio of lengths, and not of their squares.": lambda s: s.relevance**2,
            },
            solution=r"""
                A column matters when its values spread over many widths. The standard deviations divided by the
                widths are $@ratios$, so the lowest relevance is $@least / @most = @relevance$.
            """,
        ),
        Part(
            r"""
                Another network has a column with the width $@twins[0]$, and an exact copy of it with the width
                $@twins[1]$. The copy is removed. Which width for the remaining column keeps every distance as it was?
            """,
            points=2,
            answer=lambda s: s.merged,
            mistakes={
                "The copy added to every distance, so the width has to change.": lambda s: s.twins[0],
                "It is the squares of the scaled differences that add.": lambda s: 1 / np.sum(1 / s.twins),
                "A width divides the difference, so one column doing the work of two is narrower.": lambda s: (
                    np.hypot(*s.twins)
                ),
            },
            solution=r"""
                A difference of $1$ in both columns adds $1 / @twins[0]^2 + 1 / @twins[1]^2 = @added$ to $r^2$.
                One column must add as much, so its width is $1 / \sqrt{@added} = @merged$. The column
                now looks more relevant, although the network is the same.
            """,
        ),
    ],
)
def distance_in_widths(s):
    s.gap = s.x - s.c
    require(s.gap != 0, "a column adds nothing")
    s.scaled = s.gap / s.sigma
    s.r2 = (s.scaled**2).sum()
    s.r = np.sqrt(s.r2)
    s.z = np.exp(-s.r)
    s.ratios = s.deviations / s.sigma
    s.least, s.most = s.ratios.min(), s.ratios.max()
    s.relevance = s.least / s.most
    s.added = np.sum(1 / s.twins**2)
    s.merged = 1 / np.sqrt(s.added)


meaning_of_low_relevance = choice(
    "A low relevance",
    question="A network learns a width for each column by the evidence. One column gets a relevance near $0$. What "
    "does that show?",
    right="The column adds little to what the others tell about the target.",
    because="Relevance measures need, given the other columns. A rough copy of a useful column gets almost none, "
    "until the better column is removed.",
    wrong={
        "The column, taken alone, tells little about the target.": "It may predict the target well, and be ignored "
        "because another column holds the same information with less noise.",
        "The column is measured in units that make its values small.": "A change of units scales the width and the "
        "standard deviation alike, so the relevance stays the same.",
        "The column has been given a width that is close to zero.": "A small width makes a column count greatly. An "
        "ignored column has a very large width.",
    },
)

"""Problems to do by hand on lesson 18."""

import numpy as np
from scipy.stats import norm

from rbf_teach.problems import Part, choice, problem, require


def three_candidates(rng):
    """Draw candidates whose predictions fall as their variances rise, and shuffle them."""
    order = rng.permutation(3)
    y = rng.integers(30, 50) - np.cumsum([0, rng.integers(2, 7), rng.integers(5, 12)])
    v = np.array([rng.integers(2, 10), rng.integers(20, 50), rng.integers(55, 95)])
    return {"y": list(y[order] / 10), "v": list(v[order] / 100)}


@problem(
    "The upper confidence bound",
    minutes=7,
    inputs=three_candidates,
    wording=r"""
        A simulation's result is to be maximized. For three candidates, a Gaussian process predicts $@y$, with the
        variances $@v$. The next run goes to the candidate with the highest upper confidence bound.
    """,
    parts=[
        Part(
            r"The bound uses $2$ standard deviations. Find its value for the candidate that is run.",
            points=2,
            answer=lambda s: s.highest,
            mistakes={
                "You added twice the variance. Take its root first.": lambda s: max(s.y + 2 * np.array(s.v)),
                "That candidate has the highest prediction, but not the highest bound.": lambda s: s.bounds[
                    s.greedy
                ],
                "You added one standard deviation, and the bound has two.": lambda s: max(
                    s.y + np.array(s.roots)
                ),
            },
            solution=r"""
                The standard deviations are the roots of the variances, $@roots$. So the bounds $y + 2 \sqrt v$ are
                $@bounds$, and the highest is $@highest$. It does not belong to the highest prediction, because a less
                certain candidate may turn out better.
            """,
        ),
        Part(
            r"""
                The $2$ is replaced by another number of standard deviations. At which number do the candidates with
                the highest and the lowest prediction have equal bounds?
            """,
            points=3,
            answer=lambda s: s.tie,
            mistakes={
                "You used the variances in place of the standard deviations.": lambda s: s.lead / np.ptp(s.v),
                "Both candidates have an error bar, and both bounds rise.": lambda s: s.lead / max(s.roots),
                "The ratio is upside down.": lambda s: 1 / s.tie,
            },
            solution=r"""
                The more certain one leads by $@lead$ in its prediction.
                With each standard deviation, the other gains
                $@wide - @narrow = @gain$ on it. So they tie at $@lead / @gain = @tie$. A larger number makes the
                search explore more.
            """,
        ),
    ],
)
def confidence_bound(s):
    s.roots = list(np.sqrt(s.v))
    s.bounds = list(s.y + 2 * np.array(s.roots))
    s.greedy = np.argmax(s.y)
    require(np.diff(np.sort(s.bounds))[-1] > 0.05, "two bounds are nearly tied")
    s.highest = max(s.bounds)
    s.lead = np.ptp(s.y)
    s.wide, s.narrow = max(s.roots), min(s.roots)
    s.gain = s.wide - s.narrow
    s.tie = s.lead / s.gain


def candidate_below_the_best(rng):
    best, deviation = rng.integers(50, 90), rng.choice([10, 15, 20, 25, 30])
    shortfall = deviation * rng.integers(1, 16)  # in hundredths
    return {"best": best / 10, "y": (10 * best - shortfall) / 100, "deviation": deviation / 10}


@problem(
    "The expected improvement",
    minutes=6,
    inputs=candidate_below_the_best,
    wording=r"""
        A simulation's result is to be maximized, and the best so far is $b = @best$. A candidate's result has a
        Gaussian density with the mean $y = @y$ and the standard deviation $s = @deviation$. The standard Gaussian
        density has the value $\operatorname{pdf}(@size) = @pdf$, and its integral up to there is
        $\operatorname{cdf}(@size) = @table$.
    """,
    parts=[
        Part(
            "Find the probability that the candidate beats the best result so far.",
            points=2,
            answer=lambda s: s.chance,
            mistakes={
                "That is the probability that it falls short.": lambda s: s.table,
                "A probability is an area under the density, and not its height.": lambda s: s.pdf,
                "The prediction is below the best, but the result may lie above its prediction.": lambda s: 0,
            },
            solution=r"""
                The best result lies $(@best - @y) / @deviation = @size$ standard deviations above the mean. The
                probability of a result beyond that is $1 - @table = @chance$.
            """,
        ),
        Part(
            r"""
                The expected improvement is $(y - b) \operatorname{cdf}(u) + s \operatorname{pdf}(u)$, with
                $u = (y - b) / s$. Find it.
            """,
            points=2,
            answer=lambda s: s.improvement,
            mistakes={
                "Here u is negative, and the cdf is not the same at u and at −u.": lambda s: (
                    s.gap * s.table + s.deviation * s.pdf
                ),
                "The first term is negative, since the prediction is below the best.": lambda s: (
                    -s.gap * s.chance + s.deviation * s.pdf
                ),
                "The density is symmetric, so it is positive at a negative u too.": lambda s: (
                    s.gap * s.chance - s.deviation * s.pdf
                ),
            },
            solution=r"""
                Here $u = -@size$. The density is symmetric, so $\operatorname{pdf}(u) = @pdf$ and
                $\operatorname{cdf}(u) = 1 - @table = @chance$. The expected improvement is
                $@gap \cdot @chance + @deviation \cdot @pdf = @improvement$. It is positive although the prediction is
                below the best, because a worse result loses nothing.
            """,
        ),
    ],
)
def improvement_by_hand(s):
    s.gap = s.y - s.best
    s.size = -s.gap / s.deviation
    s.pdf, s.table = norm.pdf(s.size), norm.cdf(s.size)
    s.chance = 1 - s.table
    s.improvement = s.gap * s.chance + s.deviation * s.pdf


greedy_next_run = choice(
    "Always the best prediction",
    question="An objective has several hills, and no noise. A search always runs the simulation where its surrogate "
    "is highest, and then fits the surrogate again. What is its main risk?",
    right="It stays on a lower hill, and never corrects the surrogate elsewhere.",
    because="Where the surrogate is wrongly low, no run is made, so it stays wrong. A good search also explores.",
    wrong={
        "It spreads its runs over the box, and never climbs any one hill.": "That is the risk of exploring alone. This "
        "rule crowds its runs near the best one.",
        "It finds the highest hill, but needs many runs to reach the top.": "It climbs well. But the hill that it "
        "climbs need not be the highest.",
        "It overfits the runs, because the surrogate passes through them all.": "The runs have no noise, so passing "
        "through them is right.",
    },
)

distance_in_the_unit_box = choice(
    "The unit box",
    question="Before a search with a surrogate of round units, each input is scaled to run from $0$ to $1$. What "
    "does that achieve?",
    right="The search no longer depends on the inputs' units of measurement.",
    because="The scaling uses only the ranges. The objective may still change much faster along one input, which a "
    "width for each input can learn.",
    wrong={
        "The objective now changes equally fast along each of the inputs.": "The scaling never looks at the results. "
        "A long ridge can still be a long ridge in the unit box.",
        "The search no longer depends on the ranges chosen for the inputs.": "The ranges set the scale. Doubling one "
        "of them halves every distance along that input.",
        "The inputs that do not affect the result now drop out of the distance.": "Every input gets the same range, "
        "so a useless one counts as much as any other.",
    },
)

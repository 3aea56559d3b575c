"""Problems to do by hand on lesson 04."""

import numpy as np

from rbf_teach.problems import Part, choice, problem, require


def three_clusters(rng):
    """Two large clusters lie close together, and a small one lies a little farther off."""
    gap = rng.integers(2, 5)
    offsets = np.array([-gap, 0, gap + rng.integers(1, 3)])
    return {
        "m": rng.integers(7, 13) + rng.choice([-1, 1]) * offsets,
        "n": np.append(rng.choice(np.arange(4, 13), 2, replace=False), rng.integers(2, 4)),
    }


@problem(
    "Merging clusters",
    minutes=7,
    inputs=three_clusters,
    wording=r"""
        Points on a line have been merged into three clusters. Cluster A has $@n[0]$ points, B has $@n[1]$,
        and C has $@n[2]$. Their centers are their means, $@m[0]$, $@m[1]$ and $@m[2]$. The representation
        error $J$ is the sum of the squared distances from the points to the centers of their clusters. One
        more merge is to be made.
    """,
    parts=[
        Part(
            "Suppose that the two clusters with the closest centers are merged. Find the new center.",
            points=1,
            answer=lambda s: s.merged,
            mistakes={
                "That is the midpoint, but the larger cluster counts for more.": lambda s: s.m[:2].mean(),
                "Each mean is weighted by the size of its own cluster, not of the other.": lambda s: (
                    s.m[:2].sum() - s.merged
                ),
            },
            solution=r"""
                A and B are closest. The mean of all their points counts each old mean once for each point:
                $(@n[0] \cdot @m[0] + @n[1] \cdot @m[1]) / @total[0] = @merged$.
            """,
            tolerance=0.01,
        ),
        Part(
            "By how much does that merge raise $J$?",
            points=2,
            answer=lambda s: s.rise[0],
            mistakes={
                "That is the squared distance alone. The clusters' sizes matter too.": lambda s: (
                    s.gap[0] ** 2
                ),
                "The distance between the means has to be squared.": lambda s: s.rise[0] / s.gap[0],
                "Each center moves only part of the way to the other, not the whole distance.": lambda s: (
                    s.total[0] * s.gap[0] ** 2
                ),
            },
            solution=r"""
                Moving a center off its cluster's mean costs the number of points times the squared move.
                For both clusters together, that is $\Delta J = N_1 N_2 (m_1 - m_2)^2 / (N_1 + N_2)$.
                Here it is $@n[0] \cdot @n[1] \cdot @gap[0]^2 / @total[0] = @rise[0]$.
            """,
            tolerance=0.02,
        ),
        Part(
            "Suppose instead that Ward's rule chooses among A, B and C. By how much does its merge raise $J$?",
            points=2,
            answer=lambda s: s.rise[1],
            mistakes={
                "That merges the closest centers, but Ward's rule also weighs the sizes.": lambda s: s.rise[
                    0
                ],
                "The distance between the means has to be squared.": lambda s: s.rise[1] / s.gap[1],
                "That is a squared distance alone. The clusters' sizes matter too.": lambda s: s.gap[1] ** 2,
            },
            solution=r"""
                Ward's rule takes the smallest $\Delta J$. A with B costs $@rise[0]$. A with C costs
                $@n[0] \cdot @n[2] \cdot @gap[2]^2 / @total[2] = @rise[2]$. B with C costs the least,
                $@n[1] \cdot @n[2] \cdot @gap[1]^2 / @total[1] = @rise[1]$. C is farther from B than A is,
                but it has few points to move.
            """,
            tolerance=0.02,
        ),
    ],
)
def merging_by_hand(s):
    one, other = [0, 1, 0], [1, 2, 2]
    s.gap = abs(s.m[one] - s.m[other])
    s.total = s.n[one] + s.n[other]
    s.merged = s.n[:2] @ s.m[:2] / s.total[0]
    s.rise = s.n[one] * s.n[other] * s.gap**2 / s.total
    require(s.rise[1] < s.rise[0] - 0.5, "Ward's rule merges the closest centers too")


def five_points(rng):
    """Three points and a center lie toward the left, and two points and a center toward the right."""
    shift = [rng.integers(0, 4), 0]
    left, right = rng.integers([0, 0], [5, 7], (4, 2)) + shift, rng.integers([4, 0], [9, 7], (3, 2)) + shift
    return {"X": rng.permutation([*left[1:], *right[1:]]), "c": np.array([left[0], right[0]])}


@problem(
    "A step of k-means",
    minutes=11,
    inputs=five_points,
    wording=r"""
        The data are the points $@X[0]$, $@X[1]$, $@X[2]$, $@X[3]$ and $@X[4]$. The k-means algorithm starts
        from the centers $\mathbf c_1 = @c[0]$ and $\mathbf c_2 = @c[1]$. The representation error $J$ is the
        sum of the squared Euclidean distances from the points to their nearest centers.
    """,
    parts=[
        Part(
            "Find $J$ at the start.",
            points=3,
            answer=lambda s: s.J,
            mistakes={
                "The distances have to be squared.": lambda s: np.sqrt(s.nearest).sum(),
                "J is a sum over the points, not a mean.": lambda s: s.J / 5,
                "Each point counts its nearest center only, not both.": lambda s: s.r2.sum(),
            },
            solution=r"""
                The squared distances of the five points are $@r2[0]$ from $\mathbf c_1$, and $@r2[1]$ from
                $\mathbf c_2$. Each point counts the smaller of its two, so
                $J = @nearest[0] + @nearest[1] + @nearest[2] + @nearest[3] + @nearest[4] = @J$.
            """,
            tolerance=0.02,  # some students take each root, and square it again
        ),
        Part(
            r"Make one step, in which both centers move. Find the first coordinate of the new $\mathbf c_1$.",
            points=1,
            answer=lambda s: s.m[0, 0],
            mistakes={
                "The old center is not a data point, so it has no part in the mean.": lambda s: (
                    (s.first[:, 0].sum() + s.c[0, 0]) / 4
                ),
                "Divide by the number of points in the cluster, not in all the data.": lambda s: (
                    s.first[:, 0].sum() / 5
                ),
                "That is the mean of all the points, and not of this center's own.": lambda s: s.X[
                    :, 0
                ].mean(),
            },
            solution=r"""
                The points nearest to $\mathbf c_1$ are $@first[0]$, $@first[1]$ and $@first[2]$. It moves to
                their mean, $@m[0]$, whose first coordinate is $@m[0][0]$.
            """,
        ),
        Part(
            "Find $J$ after that step.",
            points=3,
            answer=lambda s: s.new_J,
            mistakes={
                "The distances have to be squared.": lambda s: np.sqrt(s.after).sum(),
                "J is a sum over the points, not a mean.": lambda s: s.new_J / 5,
                "That is the first cluster's share alone.": lambda s: s.after[:3].sum(),
                "The second center moves too.": lambda s: (
                    s.after[:3].sum() + ((s.second - s.c[1]) ** 2).sum()
                ),
            },
            solution=r"""
                The second center moves to $@m[1]$, the mean of $@second[0]$ and $@second[1]$. No point
                changes its cluster. The squared distances are now $@after[0]$, $@after[1]$ and $@after[2]$
                in the first cluster, and $@after[3]$ twice in the second. They add up to $J = @new_J$. It
                has fallen, because the mean is the best center for a cluster.
            """,
            tolerance=0.02,
        ),
    ],
)
def kmeans_step_by_hand(s):
    require(len({tuple(each) for each in [*s.X, *s.c]}) == 7, "two points or centers coincide")
    s.r2 = ((s.X - s.c[:, None]) ** 2).sum(axis=2)
    require(s.r2[0] != s.r2[1], "two distances are tied")
    s.nearest = s.r2.min(axis=0)
    s.J = s.nearest.sum()
    in_first = s.r2[0] < s.r2[1]
    require(in_first.sum() == 3, "the clusters have other sizes")
    s.first, s.second = s.X[in_first], s.X[~in_first]
    s.m = np.array([s.first.mean(axis=0), s.second.mean(axis=0)])
    require(s.m[:, 0] != s.c[:, 0], "a center keeps its first coordinate")
    r2 = ((np.vstack([s.first, s.second]) - s.m[:, None]) ** 2).sum(axis=2)
    require((r2[1] - r2[0]) * [1, 1, 1, -1, -1] > 2, "a point changes its cluster, or nearly")
    s.after = r2.min(axis=0)
    s.new_J = s.after.sum()


def three_pairs(rng):
    """Six points lie in three pairs, and the second gap between pairs is the wider."""
    within, between = rng.integers(1, 4, 3), rng.integers(6, 10)
    steps = [rng.integers(0, 6), within[0], between, within[1], between + rng.integers(1, 4), within[2]]
    return {"x": np.cumsum(steps)}


@problem(
    "Two runs of k-means",
    minutes=10,
    inputs=three_pairs,
    wording=r"""
        The data are the numbers $@x[0]$, $@x[1]$, $@x[2]$, $@x[3]$, $@x[4]$ and $@x[5]$. The k-means
        algorithm starts from the centers $@x[0]$ and $@x[1]$, and runs until no center moves. The
        representation error $J$ is the sum of the squared distances from the points to their nearest centers.
    """,
    parts=[
        Part(
            "Find the final position of the center that starts at $@x[1]$.",
            points=3,
            answer=lambda s: s.end[1],
            mistakes={
                "That is after one step, but a point then changes its cluster.": lambda s: s.moved,
                "Other centers may be better, but the steps from this start never reach them.": lambda s: (
                    s.other[1]
                ),
            },
            solution=r"""
                At first, every point but $@x[0]$ is nearer to the second center, so the centers move to
                $@x[0]$ and $@moved$. Now $@x[1]$ changes its cluster, and the means become $@end[0]$ and
                $@end[1]$. The border is halfway, at $@border$, so no point changes again. The second center
                stays at $@end[1]$.
            """,
        ),
        Part(
            "Find $J$ at the end of this run.",
            points=2,
            answer=lambda s: s.J,
            mistakes={
                "The distances have to be squared.": lambda s: abs(s.gaps).sum(),
                "J is a sum over the points, not a mean.": lambda s: s.J / 6,
                "That is the larger cluster's share alone.": lambda s: s.shares[1],
            },
            solution=r"""
                The first two points differ from their center by $@gaps[0]$ and $@gaps[1]$, and the others
                from theirs by $@gaps[2]$, $@gaps[3]$, $@gaps[4]$ and $@gaps[5]$. Summing the squares in each
                cluster gives $J = @shares[0] + @shares[1] = @J$.
            """,
        ),
        Part(
            "A run from another start ends with the four smallest points in one cluster. Find its $J$.",
            points=2,
            answer=lambda s: s.other_J,
            mistakes={
                "Runs from different starts need not end with the same J.": lambda s: s.J,
                "The distances have to be squared.": lambda s: abs(s.other_gaps).sum(),
                "That is the larger cluster's share alone.": lambda s: s.other_shares[0],
            },
            solution=r"""
                A run ends with each center on its cluster's mean, here $@other[0]$ and $@other[1]$. The
                differences are $@other_gaps[0]$, $@other_gaps[1]$, $@other_gaps[2]$ and $@other_gaps[3]$,
                and then $@other_gaps[4]$ and $@other_gaps[5]$. So
                $J = @other_shares[0] + @other_shares[1] = @other_J$. This is lower, so the first run stopped
                at a local minimum.
            """,
        ),
    ],
)
def kmeans_from_two_starts(s):
    s.moved = s.x[1:].mean()
    require(s.x[1] + 0.5 < (s.x[0] + s.moved) / 2 < s.x[2] - 0.5, "the second step makes other clusters")
    s.end = np.array([s.x[:2].mean(), s.x[2:].mean()])
    s.border = s.end.mean()
    require(s.x[1] + 0.4 < s.border < s.x[2] - 0.4, "the run goes on, or nearly")
    s.gaps = s.x - s.end.repeat([2, 4])
    s.shares = np.array([np.sum(part**2) for part in np.split(s.gaps, [2])])
    s.J = s.shares.sum()
    s.other = np.array([s.x[:4].mean(), s.x[4:].mean()])
    require(s.x[3] < s.other.mean() < s.x[4], "no run ends with the other clusters")
    s.other_gaps = s.x - s.other.repeat([4, 2])
    s.other_shares = np.array([np.sum(part**2) for part in np.split(s.other_gaps, [4])])
    s.other_J = s.other_shares.sum()
    require(s.other_J < s.J - 1, "the other run is no better")


def point_between_components(rng):
    x, prior = rng.integers(-2, 7), rng.choice([2, 3, 4, 6, 7, 8])
    sigma = rng.choice([0.5, 0.8, 1, 1.5, 2], 2, replace=False)
    c = x + np.array([-1, 1]) * rng.choice([0.5, 1, 1.5, 2], 2)
    return {"x": x, "c": c, "sigma": sigma, "P": np.array([prior, 10 - prior]) / 10}


def first_share(values):
    return values[0] / values.sum()


@problem(
    "An E step",
    minutes=9,
    inputs=point_between_components,
    wording=r"""
        A Gaussian mixture on a line has two components, each a normal density. The first has the mean
        $@c[0]$, the standard deviation $@sigma[0]$ and the prior probability $@P[0]$. The second has the
        mean $@c[1]$, the standard deviation $@sigma[1]$ and the prior probability $@P[1]$.
    """,
    parts=[
        Part(
            "Find the responsibility of the first component for the point $x = @x$.",
            points=4,
            answer=lambda s: s.R,
            mistakes={
                "Each density has to be multiplied by its prior.": lambda s: first_share(s.p),
                "The widths differ, so the factors in front of the exponentials do not cancel.": lambda s: (
                    first_share(s.P * s.bump)
                ),
                "That is the joint density. The two responsibilities must add up to 1.": lambda s: s.joint[0],
            },
            solution=r"""
                A component's density is $\exp(-r^2 / (2\sigma^2)) / (\sigma \sqrt{2\pi})$. The distances are
                $@r[0]$ and $@r[1]$, so the exponentials are $\exp(-@exponent[0]) = @bump[0]$ and
                $\exp(-@exponent[1]) = @bump[1]$. The densities are
                $p_1 = @bump[0] / (@sigma[0] \sqrt{2\pi}) = @p[0]$ and
                $p_2 = @bump[1] / (@sigma[1] \sqrt{2\pi}) = @p[1]$. Times the priors, they give $@joint[0]$
                and $@joint[1]$. By Bayes' rule, the responsibility is the first one's share,
                $@joint[0] / (@joint[0] + @joint[1]) = @R$.
            """,
            tolerance=0.01,
        ),
        Part(
            """
            Now change the priors, and nothing else. Which prior of the first component makes the two
            components equally responsible for $x = @x$?
            """,
            points=2,
            answer=lambda s: s.even,
            mistakes={
                "Equal priors would do only if the two densities were equal at this point.": lambda s: 0.5,
                "That is the other prior. The lower density needs the larger prior.": lambda s: 1 - s.even,
                "The widths differ, so the factors in front of the exponentials do not cancel.": lambda s: (
                    1 - first_share(s.bump)
                ),
            },
            solution=r"""
                The joint densities must be equal, so $P p_1 = (1 - P)\, p_2$, and $P = p_2 / (p_1 + p_2)$.
                That is $@p[1] / (@p[0] + @p[1]) = @even$.
            """,
            tolerance=0.01,
        ),
    ],
)
def e_step_by_hand(s):
    s.r = abs(s.x - s.c)
    s.exponent = s.r**2 / (2 * s.sigma**2)
    s.bump = np.exp(-s.exponent)
    s.p = s.bump / (s.sigma * np.sqrt(2 * np.pi))
    s.joint = s.P * s.p
    require(s.joint > 0.02, "a joint density is too small for three decimals")
    s.R = first_share(s.joint)
    s.even = s.p[1] / s.p.sum()


@problem(
    "An M step",
    minutes=10,
    inputs=lambda rng: {
        "X": np.column_stack([rng.choice(np.arange(1, 8), 3, replace=False) for _ in range(2)]),
        "R": rng.choice([0.1, 0.2, 0.3, 0.4, 0.6, 0.7, 0.8, 0.9], 3, replace=False),
    },
    wording=r"""
        The EM algorithm fits a mixture of two round Gaussians to the points $@X[0]$, $@X[1]$ and $@X[2]$.
        An E step has found that the first component's responsibilities for them are $@R[0]$, $@R[1]$ and
        $@R[2]$. Make the M step for this component, by maximum likelihood.
    """,
    parts=[
        Part(
            "Find its new prior probability.",
            points=1,
            answer=lambda s: s.prior,
            mistakes={
                "That is the component's number of points. A prior is a fraction of all points.": lambda s: (
                    s.count
                ),
                "EM shares each point out, and does not give it whole to one component.": lambda s: np.mean(
                    s.R > 0.5
                ),
                "Divide by the number of points, not of components.": lambda s: s.count / 2,
            },
            solution=r"""
                The component has $N_1 = @R[0] + @R[1] + @R[2] = @count$ of the three points, so its prior is
                $@count / 3 = @prior$.
            """,
        ),
        Part(
            "Find the first coordinate of its new center.",
            points=2,
            answer=lambda s: s.c[0],
            mistakes={
                "Divide by the sum of the responsibilities, not by the number of points.": lambda s: (
                    s.sums[0] / 3
                ),
                "Each point has to be weighted by its responsibility.": lambda s: s.X[:, 0].mean(),
                "That is the step of k-means, which gives each point whole to one center.": lambda s: s.X[
                    s.R > 0.5, 0
                ].mean(),
            },
            solution=r"""
                The center is a weighted mean, in which each point counts as much as its responsibility. The
                weighted sum is $@R[0] \cdot @X[0][0] + @R[1] \cdot @X[1][0] + @R[2] \cdot @X[2][0] = @sums[0]$,
                and $@sums[0] / @count = @c[0]$.
            """,
        ),
        Part(
            r"Find its new variance $\sigma^2$, which is the variance along each coordinate.",
            points=4,
            answer=lambda s: s.variance,
            mistakes={
                "A squared distance adds up two coordinates, and σ² is the variance of one.": lambda s: (
                    2 * s.variance
                ),
                "Divide by the sum of the responsibilities, not by the number of points.": lambda s: (
                    s.scatter / 6
                ),
                "Each squared distance has to be weighted by its responsibility.": lambda s: s.r2.mean() / 2,
                "That is σ, and not σ².": lambda s: np.sqrt(s.variance),
            },
            solution=r"""
                The center's second coordinate is $@sums[1] / @count = @c[1]$. The squared distances from the
                new center are $@r2[0]$, $@r2[1]$ and $@r2[2]$. Weighted by the responsibilities, they add up
                to $@scatter$. Each holds $d = 2$ coordinates, so we divide by $d N_1$:
                $\sigma^2 = @scatter / (2 \cdot @count) = @variance$.
            """,
            tolerance=0.01,
        ),
    ],
)
def m_step_by_hand(s):
    require(0 < np.sum(s.R > 0.5) < 3, "one component has the larger share of every point")
    s.count = s.R.sum()
    require(s.count > 1.05, "the component has one point or less")
    s.prior = s.count / 3
    s.sums = s.R @ s.X
    s.c = s.sums / s.count
    s.r2 = ((s.X - s.c) ** 2).sum(axis=1)
    s.scatter = s.R @ s.r2
    s.variance = s.scatter / (2 * s.count)


when_kmeans_stops = choice(
    "When k-means stops",
    question="k-means has stopped, and no cluster is empty. What is certain about its centers?",
    right="Each is the mean of the points nearest to it.",
    because="Otherwise it would move again. But this may be a local minimum, which another start could beat.",
    wrong={
        "No other centers have a lower representation error.": "No step lowers the error any more, "
        "but quite different centers may have a lower one.",
        "Any other start would end at the same centers.": "Different starts can end at different local minima.",
        "Each has about the same number of points.": "Points go to the nearest center, however many it has.",
    },
)

centers_and_targets = choice(
    "New targets",
    question="k-means has placed a network's centers. The targets on the right half of the inputs are then "
    "made to oscillate quickly, and k-means runs again from the same start. Where do the centers end?",
    right="In the same places as they did before.",
    because="k-means sees only the inputs. So it cannot put more units where the target needs them.",
    wrong={
        "Closer together on the right half.": "That would help the network, but k-means never sees the targets.",
        "On the peaks and valleys of the targets.": "A center moves to the mean of its inputs, "
        "whatever their targets are.",
        "Wherever the training error is lowest.": "k-means lowers the representation error, "
        "which measures distances between inputs and centers.",
    },
)

shrinking_component = choice(
    "A shrinking component",
    question="One component of a mixture is centered exactly on a data point. Its width shrinks toward zero, "
    "and all else stays fixed. What does the log-likelihood do in the end?",
    right="It rises without limit.",
    because="That point's density grows without limit, while the other components still cover the rest.",
    wrong={
        "It falls without limit.": "The other points keep the density that the other components give them.",
        "It rises to a finite limit.": "A probability cannot exceed 1, but a density can be as high as you like.",
        "It falls to a finite limit.": "The other points lose only a limited amount, "
        "and the point at the center gains more and more.",
    },
)

"""Problems to do by hand on lesson 08."""

import numpy as np

from rbf_teach.problems import Part, choice, problem, require


def error_curves(rng):
    """Draw errors for eight epochs. The validation error has a small rise before its lowest point."""
    best = rng.integers(3, 7)
    rise = rng.integers(1, best - 1) if best > 3 else 1
    changes = rng.integers(3, 9, 7) * np.where(np.arange(7) < best, -1, 1)
    changes[rise] = rng.integers(1, 3)
    return {
        "training": list((rng.integers(60, 80) - np.cumsum(rng.integers(2, 8, 8))) / 10),
        "validation": list((rng.integers(70, 85) + np.cumsum([0, *changes])) / 10),
        "N": rng.choice([20, 25, 40, 50]),
    }


@problem(
    "Early stopping",
    minutes=4,
    inputs=error_curves,
    wording=r"""
        A network is saved after each of the epochs $1$ to $8$. Its error is $E = \frac12 \sum (y - t)^2$. On the
        training points, the eight errors are $@training$. On $@N$ validation points, they are $@validation$.
    """,
    parts=[
        Part(
            "Which of the saved networks should be kept? Give the number of its epoch.",
            points=1,
            answer=lambda s: s.best,
            mistakes={
                "The training error goes on falling while the network fits the noise.": lambda s: 8,
                "The validation error rises after that epoch, but later it falls again.": lambda s: (
                    np.argmax(np.diff(s.validation) > 0) + 1
                ),
            },
            solution=r"""
                Only the validation points show how the network does on new data. Their error is lowest, at
                $@lowest$, after epoch $@best$. From there on the training error falls while the validation error
                rises, which is overfitting.
            """,
        ),
        Part(
            "Find the root mean square (RMS) validation error of the network after epoch $8$.",
            points=2,
            answer=lambda s: s.rms,
            mistakes={
                "E is only half of the sum of the squares.": lambda s: s.rms / np.sqrt(2),
                "That is the mean square. Take its root.": lambda s: s.mean_square,
                "E is a sum, so divide by the number of points.": lambda s: np.sqrt(2 * s.validation[7]),
            },
            solution=r"""
                The squared residuals add up to $2E$, so their mean is
                $2 \cdot @validation[7] / @N = @mean_square$. The RMS error is $\sqrt{@mean_square} = @rms$.
            """,
        ),
    ],
)
def when_to_stop(s):
    s.best = np.argmin(s.validation) + 1
    s.lowest = min(s.validation)
    s.mean_square = 2 * s.validation[7] / s.N
    s.rms = np.sqrt(s.mean_square)


@problem(
    "A step on the weights",
    minutes=8,
    inputs=lambda rng: {
        "Z": rng.choice(range(1, 10), (2, 2), replace=False) / 10,
        "t": rng.choice(range(-2, 5), 2, replace=False),
        "w": rng.choice([-3, -2, -1, 2, 3], 2, replace=False),
        "b": rng.choice([-1, -0.5, 0.5, 1]),
        "eta": rng.choice([0.1, 0.2, 0.3, 0.4]),
    },
    wording=r"""
        A network has two units, with the weights $w_1 = @w[0]$ and $w_2 = @w[1]$, and the bias $b = @b$. At the
        first training point, the activations are $@Z[0]$ and the target is $@t[0]$. At the second, they are
        $@Z[1]$ and the target is $@t[1]$. One step of gradient descent is taken on
        $E = \frac12 \sum (y - t)^2$, summed over both points, with the learning rate $@eta$. All the parameters
        change at once.
    """,
    parts=[
        Part(
            r"Find $w_1$ after the step.",
            points=3,
            answer=lambda s: s.new_w,
            mistakes={
                "You went uphill. The step goes against the derivative.": lambda s: s.w[0] + s.eta * s.by_w,
                "E is a sum over the points, and you took the mean.": lambda s: s.w[0] - s.eta * s.by_w / 2,
                "Each residual has to be multiplied by the unit's activation.": lambda s: (
                    s.w[0] - s.eta * s.by_b
                ),
                "The 2 from the square cancels the ½ in E.": lambda s: s.w[0] - 2 * s.eta * s.by_w,
            },
            solution=r"""
                The outputs $w_1 z_1 + w_2 z_2 + b$ are $@y[0]$ and $@y[1]$, so the residuals $\delta = y - t$ are
                $@delta[0]$ and $@delta[1]$. At each point $w_1$ is multiplied by the first activation, so
                $\partial E / \partial w_1$ is $@delta[0] \cdot @Z[0][0] + @delta[1] \cdot @Z[1][0] = @by_w$.
                The step goes against this derivative, to $@w[0] - @eta \cdot @by_w = @new_w$.
            """,
        ),
        Part(
            r"Find $b$ after the step.",
            points=2,
            answer=lambda s: s.new_b,
            mistakes={
                "You went uphill. The step goes against the derivative.": lambda s: s.b + s.eta * s.by_b,
                "E is a sum over the points, and you took the mean.": lambda s: s.b - s.eta * s.by_b / 2,
                "That is the change of the bias. Add it to the old value.": lambda s: -s.eta * s.by_b,
            },
            solution=r"""
                The bias is like a weight whose activation is always $1$. So $\partial E / \partial b$ is the sum
                of the residuals, $@delta[0] + @delta[1] = @by_b$, and the new bias is
                $@b - @eta \cdot @by_b = @new_b$.
            """,
        ),
    ],
)
def step_on_the_weights(s):
    s.y = s.Z @ s.w + s.b
    s.delta = s.y - s.t
    require(abs(s.delta) > 0.05, "a point is fitted already")
    s.by_w = s.delta @ s.Z[:, 0]
    s.by_b = s.delta.sum()
    s.new_w = s.w[0] - s.eta * s.by_w
    s.new_b = s.b - s.eta * s.by_b


@problem(
    "The limit of the learning rate",
    minutes=10,
    inputs=lambda rng: {
        "z": list(rng.choice(range(3, 10), 3, replace=False) / 10),
        "k": rng.integers(3, 10),
        "start": rng.choice([-3, -2, 2, 3, 4]),
        "eta": rng.choice([0.2, 0.3, 0.4, 0.5]),
        "tried": rng.integers(3, 10) / 10,
        "growth": rng.integers(11, 20) / 10,
    },
    wording=r"In each part, gradient descent changes a single parameter, with a fixed learning rate $\eta$.",
    parts=[
        Part(
            r"""
                The error is $E = \frac12 k \theta^2$, with $k = @k$. Descent starts at $\theta = @start$, with
                $\eta = @eta$. Find $\theta$ after three steps.
            """,
            points=2,
            answer=lambda s: s.third,
            mistakes={
                "The derivative changes as θ moves, so compute it again for each step.": lambda s: (
                    s.start * (1 - 3 * s.eta * s.k)
                ),
                "You went uphill. The step goes against the derivative.": lambda s: (
                    s.start * (1 + s.eta * s.k) ** 3
                ),
                "The 2 from the square cancels the ½ in E.": lambda s: s.start * (1 - s.eta * s.k / 2) ** 3,
            },
            solution=r"""
                The derivative is $k \theta$, so each step multiplies $\theta$ by
                $1 - \eta k = 1 - @eta \cdot @k = @factor$. Three steps give $@start \cdot @factor^3 = @third$.
                The factor is negative, so every step jumps over the minimum, and descent @outcome.
            """,
        ),
        Part(
            r"""
                A network is $y = w z$, with no bias, and $E = \frac12 \sum (y - t)^2$. At the three training
                points, the activation $z$ has the values $@z$. Above which $\eta$ does descent on $w$ diverge?
            """,
            points=3,
            answer=lambda s: s.limit,
            mistakes={
                "That rate reaches the minimum in one step. A somewhat larger one still converges.": lambda s: (
                    1 / s.curvature
                ),
                "The second derivative of E holds the squares of the activations.": lambda s: 2 / sum(s.z),
                "E is a sum over the points, and you took the mean.": lambda s: 6 / s.curvature,
                "That is the curvature. The limit follows from it.": lambda s: s.curvature,
            },
            solution=r"""
                The first derivative is $\sum (w z - t) z$, so the curvature is $k = \sum z^2$, whatever the
                targets are. Here $k = @z[0]^2 + @z[1]^2 + @z[2]^2 = @curvature$. A step multiplies the offset from
                the minimum by $1 - \eta k$, which is below $-1$ when $\eta$ exceeds $2 / @curvature = @limit$.
            """,
        ),
        Part(
            r"""
                On another quadratic error, each step with $\eta = @tried$ jumps over the minimum, and ends
                $@growth$ times as far from it as it began. Which $\eta$ would reach the minimum in one step?
            """,
            points=2,
            answer=lambda s: s.ideal,
            mistakes={
                "At that rate each step ends as far from the minimum as it began.": lambda s: 2 * s.ideal,
                "A step covers the way to the minimum, and then the way beyond it.": lambda s: (
                    s.tried / s.growth
                ),
                "A step that jumps over the minimum changes the sign of the offset.": lambda s: (
                    s.tried / (s.growth - 1)
                ),
            },
            solution=r"""
                The offset changes its sign, so $1 - \eta k = -@growth$, and $@tried \, k = @reach$. One step is
                enough when the factor is $0$, which needs $\eta = 1 / k = @tried / @reach = @ideal$.
            """,
        ),
    ],
)
def limit_of_the_rate(s):
    s.factor = 1 - s.eta * s.k
    require(0.35 < -s.factor < 1.85 and not np.isclose(s.factor, -1), "the steps are dull, or too large")
    s.third = s.start * s.factor**3
    s.outcome = "diverges" if s.factor < -1 else "still converges"
    s.curvature = np.sum(np.square(s.z))
    s.limit = 2 / s.curvature
    s.reach = 1 + s.growth
    s.ideal = s.tried / s.reach


@problem(
    "A step on a center",
    minutes=10,
    inputs=lambda rng: {
        "x": rng.integers(-1, 4, 2),
        "c": rng.integers(-1, 4, 2),
        "sigma": rng.choice([2, 2.5]),
        "w": rng.choice([-3, -2, 2, 3]),
        "b": rng.choice([-1, -0.5, 0.5, 1]),
        "t": rng.integers(-2, 4),
        "eta": rng.choice([0.2, 0.3, 0.4, 0.5]),
    },
    wording=r"""
        A network is $y = w z + b$, with one Gaussian unit, $z = \exp(-r^2 / (2\sigma^2))$. Here $r$ is the
        distance from the center $(c_1, c_2) = @c$, and $\sigma = @sigma$, $w = @w$ and $b = @b$. The only
        training point is $\mathbf x = @x$, with the target $t = @t$. The error is $E = \frac12 (y - t)^2$.
    """,
    parts=[
        Part(
            r"Find $\partial E / \partial c_1$.",
            points=5,
            answer=lambda s: s.by_c[0],
            mistakes={
                "The sign is wrong. Check y − t, and the inner derivative of x − c.": lambda s: -s.by_c[0],
                "The unit reaches the output through its weight, and that factor is missing.": lambda s: (
                    s.by_c[0] / s.w
                ),
                "The derivative of an exponential holds the exponential, so z is a factor.": lambda s: (
                    s.by_c[0] / s.z
                ),
                "The derivative of the exponent has σ² in its denominator, and you left it out.": lambda s: (
                    s.by_c[0] * s.sigma**2
                ),
            },
            solution=r"""
                Going forward, $\mathbf x - \mathbf c = @gap$, so $r^2 = @r2$ and $z = \exp(-@r2 / @spread) = @z$.
                Then $y = @w \cdot @z + @b = @y$, and $\delta = y - t = @delta$. Going backward, the chain rule
                gives $\partial E / \partial c_i = \delta w z \, (x_i - c_i) / \sigma^2$. Both coordinates share
                the factor $\delta w z = @delta \cdot @w \cdot @z = @pull$. So
                $\partial E / \partial c_1 = @pull \cdot @gap[0] / @sigma^2 = @by_c[0]$.
            """,
        ),
        Part(
            r"Find $c_2$ after one step of gradient descent from these values, with the learning rate $@eta$.",
            points=2,
            answer=lambda s: s.new_c,
            mistakes={
                "You went uphill. Check the derivative's sign, and step against it.": lambda s: (
                    s.c[1] + s.eta * s.by_c[1]
                ),
                "Each coordinate has its own derivative, and you used that of the first.": lambda s: (
                    s.c[1] - s.eta * s.by_c[0]
                ),
                "The derivative has to be multiplied by the learning rate.": lambda s: s.c[1] - s.by_c[1],
            },
            solution=r"""
                With the same factor $\delta w z$, the derivative is $@pull \cdot @gap[1] / @sigma^2 = @by_c[1]$.
                So $c_2$ becomes $@c[1] - @eta \cdot @by_c[1] = @new_c$. The center moves @way the point, because
                a @change activation there brings the output closer to the target.
            """,
        ),
    ],
)
def step_on_a_center(s):
    s.gap = s.x - s.c
    require(s.gap != 0, "a derivative is zero")
    s.r2 = (s.gap**2).sum()
    s.spread = 2 * s.sigma**2
    s.z = np.exp(-s.r2 / s.spread)
    s.y = s.w * s.z + s.b
    s.delta = s.y - s.t
    require(abs(s.delta * s.w) < 7, "a large factor magnifies the rounding")
    s.pull = s.delta * s.w * s.z
    s.by_c = s.pull * s.gap / s.sigma**2
    require(abs(s.eta * s.by_c) < abs(s.gap), "the step is longer than the way to the point")
    s.new_c = s.c[1] - s.eta * s.by_c[1]
    s.way, s.change = ("toward", "higher") if s.pull < 0 else ("away from", "lower")


@problem(
    "A step on a width",
    minutes=14,
    inputs=lambda rng: {
        "x": np.sort(rng.choice(range(-2, 6), 2, replace=False)),
        "t": rng.integers(-1, 4, 2),
        "c": rng.integers(1, 3),
        "sigma": rng.choice([2, 2.5]),
        "w": rng.choice([-2, 1.5, 2]),
        "narrow": rng.choice([0.4, 0.5, 0.6, 0.7, 0.8]),
        "slope": rng.integers(3, 9),
        "eta": rng.choice([0.2, 0.3]),
    },
    wording=r"""
        A network with one input is $y = w z$, with no bias. Its Gaussian unit is
        $z = \exp(-r^2 / (2\sigma^2))$, where $r$ is the distance from the center $c = @c$. The weight is
        $w = @w$. The training points $x = @x[0]$ and $x = @x[1]$ have the targets $@t[0]$ and $@t[1]$, and
        $E = \frac12 \sum (y - t)^2$.
    """,
    parts=[
        Part(
            r"Find $\partial E / \partial \sigma$ at $\sigma = @sigma$.",
            points=6,
            answer=lambda s: s.by_sigma,
            mistakes={
                "The sign is wrong. Check y − t, and that a wider unit is more active.": lambda s: (
                    -s.by_sigma
                ),
                "The derivative of 1/σ² has σ³ in its denominator, and not σ².": lambda s: (
                    s.by_sigma * s.sigma
                ),
                "The unit reaches the output through its weight, and that factor is missing.": lambda s: (
                    s.by_sigma / s.w
                ),
                "The derivative of an exponential holds the exponential, so z is a factor.": lambda s: (
                    s.w * s.delta @ s.r2 / s.sigma**3
                ),
            },
            solution=r"""
                The exponent has the derivative $r^2 / \sigma^3$. The width affects both points, so the chain rule
                gives $\partial E / \partial \sigma = (w / \sigma^3) \sum \delta z r^2$, with $\delta = y - t$.

                At the first point, $r^2 = @r2[0]$ and $z = \exp(-@r2[0] / @spread) = @z[0]$. So
                $\delta = @w \cdot @z[0] - @t[0] = @delta[0]$, and $\delta z r^2 = @terms[0]$.

                At the second, $r^2 = @r2[1]$ and $z = \exp(-@r2[1] / @spread) = @z[1]$. So
                $\delta = @w \cdot @z[1] - @t[1] = @delta[1]$, and $\delta z r^2 = @terms[1]$.

                The sum is $@total$, and $\partial E / \partial \sigma = @w \cdot @total / @sigma^3 = @by_sigma$.
            """,
        ),
        Part(
            r"""
                In another network, a unit has $\sigma = @narrow$ and $\partial E / \partial \sigma = @slope$.
                Gradient descent takes one step on the natural logarithm of $\sigma$, with the learning rate
                $@eta$. Find the new $\sigma$.
            """,
            points=3,
            answer=lambda s: s.new_sigma,
            mistakes={
                "That is a step on σ itself, and not on its logarithm.": lambda s: s.plain,
                "The derivative with respect to log σ differs from the given one by a factor.": lambda s: (
                    s.narrow * np.exp(-s.eta * s.slope)
                ),
                "That is the new log σ. Turn it back into a width.": lambda s: s.new_log,
                "You went uphill. The step goes against the derivative.": lambda s: (
                    s.narrow * np.exp(s.eta * s.by_log)
                ),
            },
            solution=r"""
                By the chain rule, the derivative with respect to $\log \sigma$ is $\sigma$ times the given one:
                $@narrow \cdot @slope = @by_log$. So $\log \sigma = @log$ moves to
                $@log - @eta \cdot @by_log = @new_log$, and $\sigma = \exp(@new_log) = @new_sigma$. A step on
                $\sigma$ itself would have given the negative width $@plain$.
            """,
        ),
    ],
)
def step_on_a_width(s):
    s.r2 = (s.x - s.c) ** 2
    require(s.r2.min() > 0 and s.r2[0] != s.r2[1], "a point is on the center, or mirrors the other")
    s.spread = 2 * s.sigma**2
    s.z = np.exp(-s.r2 / s.spread)
    s.delta = s.w * s.z - s.t
    require(abs(s.delta * s.w) < 6, "a large factor magnifies the rounding")
    s.terms = s.delta * s.z * s.r2
    s.total = s.terms.sum()
    s.by_sigma = s.w * s.total / s.sigma**3
    s.plain = s.narrow - s.eta * s.slope
    require(s.plain < -0.05, "a plain step would do no harm")
    s.by_log = s.narrow * s.slope
    s.log = np.log(s.narrow)
    s.new_log = s.log - s.eta * s.by_log
    s.new_sigma = np.exp(s.new_log)


pull_on_a_unit = choice(
    "Which way does a unit move?",
    question="A Gaussian unit has a negative weight. At the only training point, which is near its center, the "
    "output is too low. What does a small step of gradient descent do to the unit?",
    right="It moves away from the point, and narrows.",
    because="The unit lowers the output there, so the error falls when its activation falls. Both changes do that.",
    wrong={
        "It moves toward the point, and widens.": "That is right for a positive weight. With a negative one, a "
        "higher activation lowers the output further.",
        "It moves toward the point, and narrows.": "Points do not attract centers as they do in k-means. Moving "
        "closer would lower the output further.",
        "It moves away from the point, and widens.": "A wider Gaussian is higher everywhere except at its "
        "center, so widening would lower the output further.",
    },
)

safe_learning_rate = choice(
    "Does a safe rate stay safe?",
    question="Gradient descent trains the weights, centers and widths. At the start, its fixed learning rate is just "
    "below the limit that the greatest curvature sets. Can the training error jump up later?",
    right="Yes, because the curvature can grow as the units change.",
    because="The error is not quadratic in the centers and widths. As units become narrow, the curvature $k$ "
    "grows, and the limit $2/k$ can fall below the rate.",
    wrong={
        "No, because the curvature depends only on the data.": "That holds when only the weights and bias are "
        "trained. Moving the centers and widths changes the curvature.",
        "No, because the steps shrink as the error falls.": "Above the limit, even a tiny offset from the minimum "
        "grows with every step.",
        "Yes, because the network begins to fit the noise.": "Overfitting raises the error on new points. It "
        "lowers the error that is being minimized.",
    },
)

gain_of_full_supervision = choice(
    "When does full supervision help?",
    question="A network is trained in two stages on $80$ noisy points, with a well-chosen width. Then all its "
    "parameters are trained together. When does that lower the test error most?",
    right="With few units, since each must be well placed.",
    because="Many units cover the target wherever k-means puts them. A few do so only if the targets guide them.",
    wrong={
        "With many units, since more parameters can move.": "Many units already fit the function, so the added "
        "freedom goes mostly into fitting the noise.",
        "Always equally, since the training error falls.": "The training error does fall, but the test error "
        "need not follow it.",
        "Never, since k-means gives the best centers.": "k-means never sees the targets, so it can leave too "
        "few units where the function changes.",
    },
)

"""Problems to do by hand on lesson 09."""

import numpy as np

from rbf_teach.problems import Part, choice, problem, require

BASE_TEN = "You took the logarithm to base 10. The natural one is the ln key."


def softmax(logits):
    return np.exp(logits) / np.exp(logits).sum()


def shares(rng, count):
    """Draw tenths that add up to 1, none of which is 0."""
    return np.diff([0, *np.sort(rng.choice(range(1, 10), count - 1, replace=False)), 10]) / 10


@problem(
    "One-hot targets and the decision",
    minutes=7,
    inputs=lambda rng: {
        "W": rng.choice([-0.6, -0.4, -0.2, 0.2, 0.4, 0.6, 0.8], (2, 4)),
        "b": rng.choice([-0.2, -0.1, 0.1, 0.2, 0.3, 0.4, 0.5], 4, replace=False),
        "z": rng.choice(range(2, 10), 2, replace=False) / 10,
        "other": np.round(shares(rng, 4) + rng.permutation([-0.3, 0, 0.1, 0.2]), 1),
        "true": rng.integers(2, 5),
    },
    wording=r"""
        A network with two units has one linear output for each of the classes $1$ to $4$, and one-hot targets.
        The weights from the first unit to the four outputs are $@W[0]$, and those from the second are $@W[1]$.
        The biases are $@b$.
    """,
    parts=[
        Part(
            r"For one input, the activations are $@z$. Which class is predicted?",
            points=3,
            answer=lambda s: s.predicted,
            mistakes={
                "That class wins only if the biases are left out.": lambda s: np.argmax(s.z @ s.W) + 1,
                "That class has the smallest output. An output is not a distance.": lambda s: (
                    s.y.argmin() + 1
                ),
            },
            solution=r"""
                The first output is $@z[0] \cdot @W[0][0] + @z[1] \cdot @W[1][0] + @b[0] = @y[0]$. In the same way,
                the others are $@y[1]$, $@y[2]$ and $@y[3]$. Each output has the target $1$ on its own class and $0$
                on the rest, so the largest wins: class $@predicted$.
            """,
        ),
        Part(
            r"""
                Another such network gives the outputs $@other$ at a point of class $@true$. Find that point's
                error $E = \frac12 \sum (y - t)^2$.
            """,
            points=2,
            answer=lambda s: s.E,
            mistakes={
                "The ½ is missing.": lambda s: 2 * s.E,
                "The outputs of the other classes have targets too, and add to the error.": lambda s: (
                    s.delta[s.true - 1] ** 2 / 2
                ),
                "A one-hot target holds a 1, and not the number of the class.": lambda s: (
                    np.sum((s.other - s.true * s.t) ** 2) / 2
                ),
            },
            solution=r"""
                The one-hot target is $@t$, so the residuals are $@delta$. Their squares add up to $@squares$, and
                $E = @squares / 2 = @E$.
            """,
        ),
    ],
)
def one_hot_decision(s):
    s.y = s.z @ s.W + s.b
    require(np.diff(np.sort(s.y))[-1] > 0.045, "the two largest outputs are nearly tied")
    require(np.diff(np.sort(s.z @ s.W))[-1] > 0.005, "without the biases, two outputs are tied")
    s.predicted = s.y.argmax() + 1
    s.t = np.eye(4)[s.true - 1]
    s.delta = s.other - s.t
    s.squares = (s.delta**2).sum()
    s.E = s.squares / 2


@problem(
    "A normalized network",
    minutes=7,
    inputs=lambda rng: {
        "priors": list(shares(rng, 3)),
        "densities": list(rng.choice(range(2, 10), 3, replace=False)),
        "of_A": list(rng.choice(range(1, 10), 3, replace=False) / 10),
    },
    wording=r"""
        The classes A and B share a mixture of three Gaussian components, whose priors $P(h)$ are $@priors$. The
        shares $P(\mathrm A \mid h)$ of class A in the components are $@of_A$. At a point $\mathbf x$, the
        components' densities $p(\mathbf x \mid h)$ are $@densities$.
    """,
    parts=[
        Part(
            r"Find the probability $P(\mathrm A \mid \mathbf x)$ that the point belongs to class A.",
            points=3,
            answer=lambda s: s.posterior,
            mistakes={
                "That is the numerator of Bayes' rule. Divide it by p(x).": lambda s: s.numerator,
                "Each density has to be weighted by its component's prior.": lambda s: np.average(
                    s.of_A, weights=s.densities
                ),
                "Every component counts, and not only the most responsible one.": lambda s: s.of_A[
                    np.argmax(s.joint)
                ],
            },
            solution=r"""
                The products $P(h) \, p(\mathbf x \mid h)$ are $@joint$, and their sum is
                $p(\mathbf x) = @density$. Class A has its share of each product, which gives $@of_each$, with the
                sum $@numerator$. By Bayes' rule,
                $P(\mathrm A \mid \mathbf x) = @numerator / @density = @posterior$.
            """,
        ),
        Part(
            r"""
                At a point farther from the data, each of the three densities is a tenth of its value at
                $\mathbf x$. Find the probability of class B there.
            """,
            points=2,
            answer=lambda s: s.of_B,
            mistakes={
                "The denominator of Bayes' rule shrinks as much as its numerator.": lambda s: s.of_B / 10,
                "The probability of class A does not shrink with the densities.": lambda s: (
                    1 - s.posterior / 10
                ),
                "A low density does not make the classes equally probable.": lambda s: 0.5,
                "That is the probability of class A.": lambda s: s.posterior,
            },
            solution=r"""
                The factor cancels in Bayes' rule, so the probabilities are those at $\mathbf x$. Class B has
                $1 - P(\mathrm A \mid \mathbf x) = @of_B$. The network is just as sure as before, and only
                $p(\mathbf x)$ shows that the point is unusual.
            """,
        ),
    ],
)
def normalized_posterior(s):
    s.joint = list(np.multiply(s.priors, s.densities))
    require(np.diff(np.sort(s.joint))[-1] > 0.005, "two components are equally responsible")
    s.density = sum(s.joint)
    s.of_each = list(np.multiply(s.joint, s.of_A))
    s.numerator = sum(s.of_each)
    s.posterior = s.numerator / s.density
    s.of_B = 1 - s.posterior


@problem(
    "Softmax and cross-entropy",
    minutes=10,
    inputs=lambda rng: {
        "logits": rng.choice([-1.5, -1, -0.5, 0.5, 1, 1.5, 2, 2.5], 3, replace=False),
        "P": np.array([shares(rng, 3), shares(rng, 3)]),
        "true": rng.choice([1, 2, 3], 2, replace=False),
        "wanted": rng.choice([0.6, 0.75, 0.8, 0.9]),
    },
    wording=r"""
        A network has softmax outputs for the classes $1$, $2$ and $3$. At a point $\mathbf x$, its logits are
        $@logits$. Logarithms are natural.
    """,
    parts=[
        Part(
            r"Find the probability of class $1$ at $\mathbf x$.",
            points=2,
            answer=lambda s: s.first,
            mistakes={
                "That is the sigmoid of one logit. The softmax compares all three.": lambda s: (
                    1 / (1 + np.exp(-s.logits[0]))
                ),
                "The denominator holds the class's own exponential too.": lambda s: s.powers[0] / s.rest,
                "The exponents are the logits themselves, with no minus sign.": lambda s: softmax(-s.logits)[
                    0
                ],
            },
            solution=r"""
                The exponentials of the logits are $@powers$. Dividing by their sum makes them probabilities, so
                $P_1 = @powers[0] / @total = @first$.
            """,
        ),
        Part(
            r"""
                The other two logits at $\mathbf x$ stay as they are. Which first logit would give class $1$ the
                probability $@wanted$?
            """,
            points=3,
            answer=lambda s: s.needed,
            mistakes={
                "The denominator changes too when the first logit changes.": lambda s: np.log(
                    s.wanted * s.total
                ),
                "That is the exponential of the logit. Take its logarithm.": lambda s: s.odds * s.rest,
                "That would be right if the other exponentials added up to 1.": lambda s: np.log(s.odds),
                BASE_TEN: lambda s: s.needed / np.log(10),
            },
            solution=r"""
                The other two exponentials add up to $@rest$, and they must make up $@left$ of the new sum. So the
                first must be $@wanted / @left = @odds$ times as large as they are, and the logit is
                $\log(@odds \cdot @rest) = @needed$.
            """,
        ),
        Part(
            r"""
                A point of class $@true[0]$ gets the probabilities $@P[0]$, and a point of class $@true[1]$ gets
                $@P[1]$. Find the cross-entropy, summed over these two points.
            """,
            points=2,
            answer=lambda s: s.E,
            mistakes={
                "The cross-entropy is minus the log-likelihood, so it is never negative.": lambda s: -s.E,
                BASE_TEN: lambda s: s.E / np.log(10),
                "Use the probability of the true class, and not the largest one.": lambda s: (
                    -np.log(s.P.max(axis=1)).sum()
                ),
                "That is the mean over the points, and the sum was asked for.": lambda s: s.E / 2,
            },
            solution=r"""
                A one-hot target selects the probability of the true class, which is $@of_true[0]$ for the first
                point and $@of_true[1]$ for the second. So
                $E_\text{CE} = -\log @of_true[0] - \log @of_true[1]$, which is $@losses[0] + @losses[1] = @E$.
            """,
        ),
    ],
)
def softmax_by_hand(s):
    s.powers = np.exp(s.logits)
    s.total = s.powers.sum()
    s.first = s.powers[0] / s.total
    s.rest = s.powers[1:].sum()
    s.left = 1 - s.wanted
    s.odds = s.wanted / s.left
    s.needed = np.log(s.odds * s.rest)
    s.of_true = s.P[[0, 1], s.true - 1]
    s.losses = -np.log(s.of_true)
    s.E = s.losses.sum()


@problem(
    "A step on the cross-entropy",
    minutes=12,
    inputs=lambda rng: {
        "z": rng.choice([0.4, 0.5, 0.6, 0.7, 0.8]),
        "w": rng.choice([-2, -1, 1, 2, 3], 3, replace=False),
        "b": rng.choice([-1, -0.5, 0.5, 1], 3),
        "classes": rng.choice([1, 2, 3], 2, replace=False),
        "eta": rng.choice([0.4, 0.5, 0.6, 0.8]),
    },
    wording=r"""
        A network has one unit, and softmax outputs for the classes $1$, $2$ and $3$. Its weights to the three
        logits are $@w$, and its biases are $@b$. The only training point belongs to class $@classes[0]$, and gives
        the activation $@z$. The weights and biases take one step of gradient descent on the cross-entropy, with
        natural logarithms, no penalty, and the learning rate $@eta$.
    """,
    parts=[
        Part(
            r"Find the weight to the logit of class $@classes[0]$ after the step.",
            points=4,
            answer=lambda s: s.new_w,
            mistakes={
                "You went uphill. Check the sign of δ, and step against the derivative.": lambda s: (
                    s.old_w + s.eta * s.by_w
                ),
                "The derivative for a weight holds the activation as a factor.": lambda s: (
                    s.old_w - s.eta * s.delta
                ),
                "For the cross-entropy, δ compares the probability with the target, not the logit.": lambda s: (
                    s.old_w - s.eta * s.z * (s.logits[s.classes[0] - 1] - 1)
                ),
            },
            solution=r"""
                The logits $w z + b$ are $@logits$. Their exponentials are $@powers$, with the sum $@total$, so the
                probabilities are $@P$. The derivative with respect to a logit is $\delta = P - T$, which for the
                true class is $@P_true - 1 = @delta$. For its weight, the derivative is $\delta z = @by_w$. The new
                weight is $@old_w - @eta \cdot @by_w = @new_w$.
            """,
        ),
        Part(
            r"Find the bias of class $@classes[1]$ after the step.",
            points=2,
            answer=lambda s: s.new_b,
            mistakes={
                "A wrong class has a derivative too, since its logit is in the denominator.": lambda s: (
                    s.old_b
                ),
                "You went uphill. The step goes against the derivative.": lambda s: (
                    s.old_b + s.eta * s.P_wrong
                ),
                "The target of this class is 0, and not 1.": lambda s: s.old_b - s.eta * (s.P_wrong - 1),
                "The derivative for a bias does not hold the activation.": lambda s: (
                    s.old_b - s.eta * s.z * s.P_wrong
                ),
            },
            solution=r"""
                This class has the target $0$, so $\delta = P = @P_wrong$, which is also the derivative for its
                bias. The new bias is $@old_b - @eta \cdot @P_wrong = @new_b$. The step lowers each wrong class in
                proportion to its probability.
            """,
        ),
        Part(
            r"By how much does the step raise the logit of class $@classes[0]$ at the training point?",
            points=2,
            answer=lambda s: s.rise,
            mistakes={
                "The bias of this class changes too.": lambda s: s.w_rise * s.z,
                "The change of the weight reaches the logit through the activation.": lambda s: (
                    s.w_rise + s.b_rise
                ),
                "The weight of this class changes too.": lambda s: s.b_rise,
            },
            solution=r"""
                The weight rises by $-\eta \delta z = @w_rise$, and the bias by $-\eta \delta = @b_rise$. The logit
                is $w z + b$, so it rises by $@w_rise \cdot @z + @b_rise = @rise$.
            """,
        ),
    ],
)
def cross_entropy_step(s):
    true, wrong = s.classes - 1
    s.logits = s.w * s.z + s.b
    s.powers = np.exp(s.logits)
    s.total = s.powers.sum()
    s.P = s.powers / s.total
    s.P_true, s.P_wrong, s.old_w, s.old_b = s.P[true], s.P[wrong], s.w[true], s.b[wrong]
    s.delta = s.P_true - 1
    s.by_w = s.delta * s.z
    s.new_w = s.old_w - s.eta * s.by_w
    s.new_b = s.old_b - s.eta * s.P_wrong
    s.w_rise = -s.eta * s.by_w
    s.b_rise = -s.eta * s.delta
    s.rise = s.w_rise * s.z + s.b_rise


def two_species(rng):
    first, gap = rng.integers(20, 50), rng.integers(6, 15)
    percent = rng.choice([20, 25, 40, 60, 75, 80])
    return {
        "counts": np.array([percent, 100 - percent]) * rng.integers(1, 4),
        "c": np.array([first, first + gap]) / 10,
        "sigma": rng.choice([0.3, 0.4, 0.5, 0.6, 0.8], 2, replace=False),
        "x": (first + rng.integers(2, gap - 1)) / 10,
        "shared": rng.choice([0.4, 0.5, 0.6]),
    }


@problem(
    "Bayes' rule with two Gaussians",
    minutes=14,
    inputs=two_species,
    wording=r"""
        A training set has $@counts[0]$ flowers of class A and $@counts[1]$ of class B, and new flowers come in the
        same proportions. In each class, the petal length $x$ has a Gaussian (normal) density. Class A has the mean
        $@c[0]$ and the standard deviation $@sigma[0]$. Class B has the mean $@c[1]$ and the standard deviation
        $@sigma[1]$.
    """,
    parts=[
        Part(
            r"Find the probability that a flower with $x = @x$ belongs to class A.",
            points=5,
            answer=lambda s: s.posterior,
            mistakes={
                "The classes are not equally common, so the priors count too.": lambda s: s.p[0] / s.p.sum(),
                "A density has σ in its denominator, and unequal widths do not cancel.": lambda s: (
                    s.priors[0] * s.bumps[0] / (s.priors @ s.bumps)
                ),
                "That is the numerator of Bayes' rule. Divide it by p(x).": lambda s: s.joint[0],
            },
            solution=r"""
                The priors are the shares of the classes, $@priors[0]$ and $@priors[1]$. A Gaussian density is
                $\exp(-r^2 / (2\sigma^2)) / (\sigma \sqrt{2\pi})$, at the distance $r$ from its mean.

                For A, $r = @r[0]$, and the exponential is $\exp(-@exponents[0]) = @bumps[0]$, so the density is
                $@p[0]$. For B, $r = @r[1]$ and $\exp(-@exponents[1]) = @bumps[1]$, so it is $@p[1]$.

                Multiplied by the priors, these are $@joint[0]$ and $@joint[1]$. By Bayes' rule, the probability of
                A is $@joint[0] / (@joint[0] + @joint[1]) = @posterior$.
            """,
        ),
        Part(
            r"""
                Suppose instead that both standard deviations are $@shared$. At which $x$ are the two classes
                equally probable?
            """,
            points=4,
            answer=lambda s: s.boundary,
            mistakes={
                "The densities are equal there, but the priors are not.": lambda s: s.middle,
                "The boundary moves toward the rarer class, and you moved it the other way.": lambda s: (
                    s.middle - s.shift
                ),
                "The exponent holds σ², and you used σ.": lambda s: s.middle + s.shift / s.shared,
                BASE_TEN: lambda s: s.middle + s.shift / np.log(10),
            },
            solution=r"""
                The numerators of Bayes' rule must be equal. Call the priors $P_A$ and $P_B$, and the means $c_A$
                and $c_B$. Taking logarithms shows that $(x - c_A)^2 - (x - c_B)^2$ must equal
                $2\sigma^2 \log(P_A / P_B)$. The $x^2$ cancels, and $x$ is the midpoint of the means plus the
                shift $\sigma^2 \log(P_A / P_B) / (c_B - c_A)$.

                Here $\log(@priors[0] / @priors[1]) = @log_odds$, so the shift is
                $@shared^2 \cdot @log_odds / @gap = @shift$. The boundary is at $@middle + @shift = @boundary$,
                which gives the more common class more room.
            """,
        ),
    ],
)
def bayes_with_gaussians(s):
    s.priors = s.counts / s.counts.sum()
    s.r = abs(s.x - s.c)
    s.exponents = s.r**2 / (2 * s.sigma**2)
    s.bumps = np.exp(-s.exponents)
    s.p = s.bumps / (s.sigma * np.sqrt(2 * np.pi))
    s.joint = s.priors * s.p
    require(s.joint.sum() > 0.2, "the densities are too small for three decimals")
    s.posterior = s.joint[0] / s.joint.sum()
    s.middle = s.c.mean()
    s.gap = s.c[1] - s.c[0]
    s.log_odds = np.log(s.priors[0] / s.priors[1])
    s.shift = s.shared**2 * s.log_odds / s.gap
    s.boundary = s.middle + s.shift


least_squares_outputs = choice(
    "Are the outputs probabilities?",
    question="A network with biases is fitted to one-hot targets by least squares. What is true of its outputs "
    "at every point?",
    right="They sum to $1$, but some may be negative.",
    because="Their sum is the fit to the sum of the targets, the constant $1$, which the biases fit exactly. "
    "Nothing bounds a single output.",
    wrong={
        "They sum to $1$, and none is negative.": "They estimate probabilities, but a weighted sum of bumps can "
        "overshoot both 0 and 1.",
        "None is negative, but their sum varies.": "The activations are positive, but the weights and biases need "
        "not be. It is the sum that is fixed.",
        "Their sum varies, and some may be negative.": "Each output is fitted separately, but the fit is linear in "
        "the targets, and those always sum to 1.",
    },
)

confident_classifier = choice(
    "A confident classifier",
    question="A normalized RBF network gives a new input the probability $0.999$ of class A. Where can that "
    "input lie?",
    right="Near the points of class A, or far from all the data.",
    because="Bayes' rule uses only the ratios of the densities. Far from the data all are tiny, but one is "
    "usually much larger than the rest.",
    wrong={
        "Near the points of class A, and nowhere else.": "The probabilities must sum to 1 anywhere, so the network "
        "cannot say that an input belongs to none of the classes.",
        "Near the points of class A, or wherever the data are dense.": "A high density shows that an input is "
        "usual. It does not show which class the input belongs to.",
        "Near the points of class A, or where two classes overlap.": "Where classes overlap, their densities are "
        "alike, and the probability is shared between them.",
    },
)

hinge_loss_and_zeros = choice(
    "Why an SVM's weights are zero",
    question=r"A support vector machine has a Gaussian on every point, and the matrix of activations $K$. The "
    r"gradient of its hinge loss is $K \boldsymbol\delta$, where $\delta_n = 0$ at most points. With the penalty "
    r"$\frac12 \lambda \mathbf w^\top K \mathbf w$, most weights are zero at the minimum. What happens with the "
    r"ridge penalty $\frac12 \lambda \mathbf w^\top \mathbf w$ in its place?",
    right="In general, no weight is zero.",
    because=r"The gradients cancel where $\mathbf w = -K \boldsymbol\delta / \lambda$, so every weight mixes the "
    r"derivatives at many points. The first penalty gives $\mathbf w = -\boldsymbol\delta / \lambda$, which "
    "keeps their zeros.",
    wrong={
        "The same weights are zero.": "The hinge loss makes entries of δ zero. They become zero weights only "
        "when K cancels from the equation for the minimum.",
        "Still more weights are zero.": "Ridge makes the weights smaller, but it does not make them exactly zero.",
        r"That depends on whether $\lambda$ is large.": "The strength scales the weights, but at any strength each "
        "weight mixes the derivatives at many points.",
    },
)

"""Training in two stages: the basis functions from the inputs alone, then the output layer."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..core.arguments import EPS, Array, Seed
from ..core.blocks import row_blocks, triangular_factor
from ..core.distances import squared_distances, squared_gaps
from ..core.mixture import data_variance
from ..core.neuroscale import neuroscale_steps, pca_projection
from ..core.weights import pseudoinverse, rank_cutoff, ridge_from_svd, trimmed_svd
from .conventions import as_number, as_rows, outputs
from .derivatives import checked_problem, error_terms
from .mixtures import gmm, gmmem, gmminit
from .networks import design, set_output_layer
from .options import Options, as_options, follow, foptions, within_tolerances
from .structures import RBF


def set_widths(net: RBF, scale: float, x: Array | None = None) -> None:
    """Set `wi` by Netlab's rule, or where that gives 0, to the mean squared distance of x from its mean."""
    if net.actfn != "gaussian":
        return
    spread = 0.0 if x is None else net.nin * data_variance(x)
    wi = squared_distances(net.c, net.c).max()
    if wi > EPS * spread and scale > 0:
        # If every center has a twin, the gaps that matter are those between the pairs.
        wi = squared_gaps(net.c).mean() or squared_gaps(np.unique(net.c, axis=0)).mean()
    if wi <= EPS * spread:
        wi = spread
    if wi == 0:
        raise ValueError(
            "net.c must hold two different centers for a width to follow from them;"
            " set net.wi yourself, or let rbfsetbf take it from the data"
        )
    net.wi = np.full(net.nhidden, wi * scale if scale > 0 else wi)


def rbfsetfw(net: RBF, scale: float = 0, *, nargout: int = 1) -> Any:
    """Return the network with one value for all `wi`. Splines have no widths, and come back unchanged.

    It is the largest n2 between centers or, with scale > 0, scale × the mean n2 to the nearest other one.
    """
    net = RBF.shaped("net", net)
    set_widths(net, as_number("scale", scale))
    return outputs(nargout, net)


def rbfsetbf(
    net: RBF,
    options: Options,
    x: ArrayLike,
    *,
    rng: Seed = None,
    order: ArrayLike | None = None,
    nargout: int = 1,
) -> Any:
    """Return the network with centers from a spherical mixture fitted to x, and widths by slot 7."""
    net = RBF.shaped("net", net)
    options = as_options(options)
    x = as_rows("x", x, net.nin)
    five_steps = foptions()
    five_steps[1] = -1
    five_steps[3] = 0
    five_steps[14] = 5
    mix = gmminit(gmm(net.nin, net.nhidden, "spherical"), x, five_steps, rng=rng, order=order)
    net.c = gmmem(mix, x, options).centres
    set_widths(net, options[7], x)
    return outputs(nargout, net)


def _pinv_cutoff(R: Array, n_rows: int, alpha: float | None) -> float:
    """Return the singular value of Φ up to which Netlab's pinv drops a direction. R is Φ's triangular factor."""
    W = R.shape[1]
    largest = float(np.linalg.norm(R, 2))
    if alpha is None:
        return rank_cutoff((n_rows, W), largest)
    # With a prior it inverts ΦᵀΦ + alpha·I, whose singular values are s² + alpha.
    return np.sqrt(max(rank_cutoff((W, W), largest**2 + alpha) - alpha, 0))


def _fit_targets(net: RBF, x: Array, t: Array) -> None:
    W = net.nhidden + 1
    blocks = (np.hstack([design(net, x[rows]), t[rows]]) for rows in row_blocks(len(x), W, at_least=8 * W))
    R, targets = np.hsplit(triangular_factor(blocks), [W])
    alpha = vars(net).get("alpha")
    U, s, V = trimmed_svd(R, _pinv_cutoff(R, len(x), alpha))
    set_output_layer(net, ridge_from_svd(s, V, U.T @ targets, alpha or 0.0))


def _fit_distances(net: RBF, options: Options, x: Array, t: Array) -> float:
    """Train a NeuroScale network, and return its stress."""
    Phi = design(net, x)
    start = pseudoinverse(Phi) @ pca_projection(x, net.nout) if options[6] else np.vstack([net.w2, net.b2])
    step, _, _ = follow(
        neuroscale_steps(Phi, t, start),
        options,
        error=lambda step: step.stress,
        # As in Netlab, slot 3 only switches the test on.
        settled=lambda old, new: new.kept and within_tolerances(options, new.weights - old.weights, 0),
    )
    set_output_layer(net, step.weights)
    return step.stress


def rbftrain(
    net: RBF,
    options: Options | Sequence[Options],
    x: ArrayLike,
    t: ArrayLike | None = None,
    *,
    rng: Seed = None,
    order: ArrayLike | None = None,
    nargout: int = 1,
) -> Any:
    """Return the trained network, and options with the final error in slot 8.

    `rbfsetbf` places the basis functions unless slot 5 is set; of a pair of options, it gets the second. The
    output layer is then pinv(Φ)·t, or (ΦᵀΦ + alpha·I)⁺Φᵀt with a prior, or for NeuroScale a map that keeps
    the distances t.
    """
    pair = options if isinstance(options, tuple | list) and len(options) == 2 else (options, options)
    first, second = map(as_options, pair)
    net, x, t = checked_problem(net, x, t)
    if not first[5]:
        net = rbfsetbf(net, second, x, rng=rng, order=order)
    if net.outfn == "neuroscale":
        first[8] = _fit_distances(net, first, x, t)
    else:
        _fit_targets(net, x, t)
        if nargout != 1:  # it costs another pass over the data
            first[8] = error_terms(net, x, t)[0]
    return outputs(nargout, net, first)

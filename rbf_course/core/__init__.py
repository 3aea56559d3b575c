"""The mathematics of the course, on NumPy and SciPy, one idea a file.

lesson  file                  holds
01      distances.py          squared distances; for lesson 07, Mahalanobis distances
        basis.py              the radial functions and their derivatives
02, 03  network.py            activations, and the network X ⇒ Z ⇒ Y
04      centers.py            random centers, k-means and merging
        mixture.py            a Gaussian mixture, its elliptical units, and fitting it
05      weights.py            the pseudoinverse, least squares and ridge
        interpolation.py      a center on every point
06      model_selection.py    rules for σ, cross-validation and forward selection
07      scaling.py            standardizing and whitening; for lesson 15, robust scaling
08      gradients.py          backpropagation, gradient descent, and training every parameter at once
09      classification.py     one-hot targets, softmax and calibration
11      mappings.py           the homework's four mappings
12      evidence.py           error bars and the evidence procedure
13      neuroscale.py, gtm.py PCA, and two networks that draw a map
15      learned_distance.py   the evidence for a distance, and the outer product of gradients
all     arguments.py          checks on what a caller passes
        blocks.py             working through many rows, a block at a time

Points are rows: X is N×d and centers are H×d. A 1-D array of points is one column.
"""

from .basis import BASES, Basis, exponential, gaussian, inverse_multiquadric, multiquadric, r4logr, tps
from .centers import (
    kmeans,
    kmeans_steps,
    merge_down,
    nearest_center,
    random_points,
    random_rows,
    representation_error,
)
from .classification import calibrate, one_hot, softmax
from .distances import squared_distances, squared_mahalanobis
from .evidence import (
    evidence_steps,
    posterior_covariance,
    posterior_mean,
    predictive_variance,
)
from .gradients import (
    Gradients,
    backpropagate,
    descent_steps,
    error_gradients,
    input_jacobian,
    parameter_jacobian,
    refine_network,
)
from .gtm import gtm_steps, latent_grid, magnification, start_gtm
from .interpolation import interpolate, monomials
from .learned_distance import gradient_outer_product, kernel_evidence, matrix_power
from .mixture import Mixture, elliptical_activations, em_steps, fit_mixture, start_mixture
from .model_selection import (
    forward_selection,
    k_fold_error,
    k_folds,
    largest_distance_width,
    leave_one_out_error,
    leave_one_out_residuals,
    mixture_widths,
    nearest_center_width,
)
from .network import Network, activations, count_parameters, fit_network
from .neuroscale import (
    neuroscale_steps,
    pca_projection,
    principal_axes,
    stress_and_gradient,
    target_distances,
)
from .scaling import RobustScaler, Scaler, robust_scaler, squeeze, standardizer, whitener
from .weights import SAFE_RIDGE, least_squares, pseudoinverse, ridge, with_bias

"""RBF networks with scikit-learn's interface. The mathematics is in `rbf_course.core`.

models.py       the three estimators; start at a `fit`
learned.py      the default network, in the steps of lesson 15
terms.py        its lines and ramps along single columns
plain.py        the plain network, in the calls of lessons 04 to 08
layer.py        the hidden layer of either: its scaling, centers and widths
sampling.py     the rows on which a fit makes its choices
long_tables.py  the sums that stand for all the other rows, when the weights are fitted
screening.py    mistyped targets and truth tables, which are seen to before a fit
parameters.py   checks on the parameters
inputs.py       checks on X and y
"""

from .models import RBFClassifier, RBFFeatures, RBFRegressor

"""What a pickled model or an answered notebook from an earlier release needs in order to load.

Each names the modules that it takes things from. Those that have moved are listed here, and nowhere else.
"""

import sys
from importlib import import_module
from types import ModuleType
from typing import Any

MOVED = {  # (the old module, a name in it): the module that holds it now
    ("core.robust_scaling", "RobustScaler"): "core.scaling",
    ("core.tuning", "Trial"): "estimators.layer",
    ("estimators.features", "RBFFeatures"): "estimators.models",
    ("estimators.predictors", "RBFClassifier"): "estimators.models",
    ("estimators.predictors", "RBFRegressor"): "estimators.models",
    ("figures.homework", "plot_decision_row"): "figures.comparisons",
    ("figures.homework", "plot_decisions"): "figures.comparisons",
    ("figures.homework", "plot_differences"): "figures.comparisons",
    ("figures.netlab_demos", "BASIS_LOOKS"): "figures.comparisons",
    ("figures.netlab_demos", "legend_above"): "figures.style",
    ("figures.netlab_demos", "plot_band"): "figures.plots",
    ("figures.netlab_demos", "plot_rival_fits"): "figures.comparisons",
}


class _OldModule(ModuleType):
    """Stands in for a module that is gone, and imports nothing until it is asked for a name."""

    def __getattr__(self, name: str) -> Any:
        home = MOVED.get((self.__name__.removeprefix("rbf_course."), name))
        if home is None:
            raise AttributeError(f"module {self.__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"rbf_course.{home}"), name)


def register() -> None:
    """Let `pickle.load` and `import` find the old modules."""
    for module, _ in MOVED:
        sys.modules[f"rbf_course.{module}"] = _OldModule(f"rbf_course.{module}")


def with_new_attributes(state: dict[str, Any]) -> dict[str, Any]:
    """Return a pickled estimator's attributes, with those that its release did not yet store."""
    if "centers_" not in state:
        return state
    added = {"basis_": state["basis"], "metric_": state["metric"]}
    if "coef_" in state:
        added |= {"terms_": None, "terms_coef_": state["coef_"][..., :0]}
    return added | state

"""The helper package of a Jupyter course on radial basis function networks.

core/                      the mathematics, a file for each idea; start here
estimators/                `RBFRegressor`, `RBFClassifier` and `RBFFeatures`, built from `core`
netlab/                    Netlab's functions, built from `core`
datasets/, figures/        the lessons' data and plots
checks/                    `check`, `hint` and `practice`, for the exercises
cleaner.py, own_table.py   reading a table of your own (lesson 14)

The other files install and open the course, and hold no mathematics. Each folder's `__init__.py` says more.
"""

from importlib import import_module
from typing import Any

from . import old_names

old_names.register()

# Names load on first use, so that importing the package does not load scikit-learn or Jupyter.
_HOMES = {
    "RBFClassifier": "estimators",
    "RBFFeatures": "estimators",
    "RBFRegressor": "estimators",
    "check": "checks",
    "hint": "checks",
    "practice": "checks",
    "progress": "checks",
    "vote": "checks",
}
_MODULES = ["core", "datasets", "figures", "netlab"]
__all__ = [*_HOMES, *_MODULES]


def __getattr__(name: str) -> Any:
    if name in _MODULES:
        return import_module(f".{name}", __name__)
    if name in _HOMES:
        return getattr(import_module(f".{_HOMES[name]}", __name__), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__

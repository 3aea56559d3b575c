"""The bank of problems to do by hand. Its authors need these names, in `solutions/problems/`."""

from .drawing import Part, choice, problem, require

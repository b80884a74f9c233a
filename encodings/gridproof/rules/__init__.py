"""The built-in rules: one module to a family, one class to a rule. Importing them files them."""

from importlib import import_module
from pkgutil import walk_packages

for _module in walk_packages(__path__, f"{__name__}."):
    import_module(_module.name)

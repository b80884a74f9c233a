"""The types of rule that there are, and reading a rule from its table."""

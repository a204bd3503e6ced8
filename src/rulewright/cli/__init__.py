"""The `rulewright` command."""

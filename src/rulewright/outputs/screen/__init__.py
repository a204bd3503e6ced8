"""The GM screen and the quick reference: their blocks, fitted to panels."""

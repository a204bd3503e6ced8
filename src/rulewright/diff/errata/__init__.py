"""The errata sheet: what a reader of the old printing must change to have the new one."""

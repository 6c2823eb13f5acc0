"""The race as people see it."""

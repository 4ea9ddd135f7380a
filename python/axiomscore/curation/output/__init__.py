"""Findings and accepted axioms, in the forms that people and tools read."""

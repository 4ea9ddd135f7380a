"""Suggesting missing axioms and auditing asserted ones."""

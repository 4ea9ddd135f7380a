"""Choosing between exact, predicted and schema scores."""

"""Predicting the score of axioms with class expressions, from a summary of the individuals."""

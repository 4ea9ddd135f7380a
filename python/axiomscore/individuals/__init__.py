"""Similarity in context: classifying, clustering and rough concepts."""

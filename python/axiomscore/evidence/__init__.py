"""The exact score, counted from individuals."""

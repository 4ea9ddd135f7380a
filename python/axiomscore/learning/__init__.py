"""Class descriptions, learned from individuals that are and are not members."""

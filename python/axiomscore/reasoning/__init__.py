"""What follows from an ontology and its individuals, and what would clash with them."""

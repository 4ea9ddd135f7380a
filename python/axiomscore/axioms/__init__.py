"""What an axiom is; reading and writing axioms, scores and decisions."""

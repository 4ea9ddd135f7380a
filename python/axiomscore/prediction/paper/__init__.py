"""The published method: regressors over each axiom's similarity to the training axioms."""

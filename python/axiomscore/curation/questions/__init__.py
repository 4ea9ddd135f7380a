"""Doubts that nothing proves. Each module has `ask(context)`, which gives the likeliest first."""

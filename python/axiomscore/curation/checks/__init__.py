"""The kinds of fault. Each file here is one: its `check(context)` gives findings."""

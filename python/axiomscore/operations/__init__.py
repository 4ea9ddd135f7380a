"""Each thing a user can do, once. The public API, gateway and command line call these."""

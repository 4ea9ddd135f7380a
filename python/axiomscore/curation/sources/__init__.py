"""The ways of proposing axioms. Each file here is one, and is found by itself.

It has `KINDS`, the types that it proposes, and `propose(context, request)`, which gives findings.
The pipeline then drops what is decided, obsolete, out of scope, entailed or unsafe, and ranks.
"""

"""Opening inputs and writing outputs."""

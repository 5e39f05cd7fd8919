"""Recovery by linear probes: its closed form, and what follows from it."""

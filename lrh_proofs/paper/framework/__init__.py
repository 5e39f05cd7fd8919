"""Recovery by linear probes: its closed form, and the first cases."""

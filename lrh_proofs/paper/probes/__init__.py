"""The best probes for given vectors, and what they say of sparsity."""

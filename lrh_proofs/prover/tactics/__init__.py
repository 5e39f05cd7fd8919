"""What a writer leaves out of a step: signs, laws, monotonicity, and the instances of lemmas."""

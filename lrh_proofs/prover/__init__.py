"""The search: for certificates, and for counterexamples. Nothing here is trusted."""

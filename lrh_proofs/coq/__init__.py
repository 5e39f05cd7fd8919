"""A second judge: certificates as a Coq project. Nothing here asks the checker whether a proof is valid."""

"""Finding, checking and reporting the shipped claims."""

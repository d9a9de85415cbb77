"""Parameters, progress, threads, warnings and reports: what knows nothing of the data."""

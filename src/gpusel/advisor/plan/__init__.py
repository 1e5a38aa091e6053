"""Several workloads together: one GPU type, or a mix."""

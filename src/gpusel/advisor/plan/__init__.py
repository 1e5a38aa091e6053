"""Several workloads together: one kind of GPU, or a mix."""

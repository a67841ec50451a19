"""The players' screen. It is given their view and nothing else."""

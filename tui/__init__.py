"""The command line and the full screen. Rules and files belong to the engine."""

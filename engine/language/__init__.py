"""The command language that the prompt and `mazectl run` share."""

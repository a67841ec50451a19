"""Every key, declared once for the controls, the footer, the help and the manual."""

"""What every part uses: errors, limits, text and names."""

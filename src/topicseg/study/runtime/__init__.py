"""What every run and every job needs, whatever its stage."""

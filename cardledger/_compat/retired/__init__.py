"""Code that only the names of earlier releases use."""

"""The portable profile: the spec in shapes that the generators of native clients handle."""

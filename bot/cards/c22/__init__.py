"""The cards of the C22 System."""

"""The cards about a campaign."""

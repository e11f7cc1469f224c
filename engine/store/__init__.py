"""Tables and queries. No rules live here."""

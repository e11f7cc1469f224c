"""The games that Setpiece referees, with no knowledge of Discord."""

"""What outlives a scene: characters, points, house rules, and the files that carry them."""

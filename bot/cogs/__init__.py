"""One Cog for each group of commands: it reads the input, calls the service and hands over the result."""

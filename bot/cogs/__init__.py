"""One module for each command group, and the routing of clicks."""

"""Reading a whole character as people publish one, in any layout, or as Foundry VTT exports one."""

"""The program: its command line, settings, start-up, health and upkeep."""

"""A Chronicles of Darkness chase: a race to a target number, on terms set by whoever has the Edge."""

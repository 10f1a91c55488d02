"""What Python callers pass, turned into requests. The functions and the clients share it."""

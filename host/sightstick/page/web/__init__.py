"""HTTP and the sockets. Nothing here knows a rule."""

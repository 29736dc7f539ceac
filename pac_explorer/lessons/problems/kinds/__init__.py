"""Every kind of problem. A new one is a file here that defines `KIND`."""

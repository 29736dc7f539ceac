"""The Python interface, whose results the command line prints too."""

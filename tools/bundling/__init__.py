"""The steps of tools/bundle.py. Standard library only, since nothing is installed yet."""

"""Start PAC Explorer from a checkout, installing it first if need be. Arguments are passed on."""

import sys

from environment import hand_over, prepare

if __name__ == "__main__":
    prepare()
    hand_over("-P", "-m", "pac_explorer", *sys.argv[1:])

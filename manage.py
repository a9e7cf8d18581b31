#!/usr/bin/env python3
"""The `flockmaster` command, for a checkout."""

from flockmaster.cli import main

if __name__ == "__main__":
    main()

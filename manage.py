#!/usr/bin/env python3
from ludoproject.cli import main

if __name__ == "__main__":
    main()

import sys

from mlbasics.cli import main

sys.exit(main())

import sys

from tablebell.cli import main

sys.exit(main())

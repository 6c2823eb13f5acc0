import sys

from tortues.cli import main

sys.exit(main())

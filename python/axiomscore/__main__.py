import sys

from axiomscore.cli.main import main

sys.exit(main())

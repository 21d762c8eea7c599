import sys

from macao_tg.cli import main

if __name__ == "__main__":
    sys.exit(main())

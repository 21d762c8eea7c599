"""One module for each subcommand of `macao-tg`."""

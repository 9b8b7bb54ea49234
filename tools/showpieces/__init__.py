"""The scripts that build the library's showpieces. `tools.build_showpieces` runs them."""

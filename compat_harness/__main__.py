from compat_harness.cli import main

main()

from designer.cli.start import main

main()

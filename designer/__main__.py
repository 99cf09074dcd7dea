from designer.cli.main import main

main()

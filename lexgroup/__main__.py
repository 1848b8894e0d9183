from lexgroup.cli.main import main

main()

from hayami.cli import main

main()

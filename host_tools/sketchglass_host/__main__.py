from sketchglass_host.cli import main

main()

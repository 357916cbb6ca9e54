from sketchglass.runner import Runner

runner = Runner()
runner.run()

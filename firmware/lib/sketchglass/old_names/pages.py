"""Old names of the code that serves the simulator's page and the party's pages."""

from sketchglass.old_names import Names

MODULES: dict[str, str] = {
    "sketchglass_host.sim.web.guards": "sketchglass_host.web.guards",
    "sketchglass_host.sim.web.lan": "sketchglass_host.web.lan",
    "sketchglass_host.sim.web.state_lock": "sketchglass_host.web.state_lock",
}
NAMES: Names = {
    "sketchglass_host.sim.web.server:HEARTBEAT_S": "sketchglass_host.web.serving:HEARTBEAT_S",
    "sketchglass_host.sim.web.server:LONGEST_MESSAGE": (
        "sketchglass_host.web.serving:LONGEST_MESSAGE"
    ),
    "sketchglass_host.sim.web.server:LOOPBACK": "sketchglass_host.web.serving:LOOPBACK",
    "sketchglass_host.sim.web.server:listen": "sketchglass_host.web.serving:listen",
}

"""Phones as bare WebSockets, on simulated units in this process. Use it inside `asyncio.run`."""

import asyncio
import contextlib
import json

import aiohttp

from sketchglass_host.demo.eink_hands import EinkHands
from sketchglass_host.demo.hands import LcdHands
from sketchglass_host.party.launch import Options, party
from sketchglass_host.sim.console import UsbPorts
from sketchglass_host.sim.web.server import simulated
from sketchglass_host.sim.web.stage import Stage
from support.page import PATIENCE_S


class Tab:
    """One page's connection. `known` has the latest of everything that it was told."""

    def __init__(self, socket):
        self.socket, self.known, self.heard = socket, {}, ""

    async def listen(self):
        async for message in self.socket:
            self.heard += message.data
            self.known |= json.loads(message.data)

    async def send(self, do, **facts):
        await self.socket.send_json({"do": do, **facts})


class Room:
    """The units' time passes only in `until`, `wait` and `tap`."""

    def __init__(self, world, usb, links, session, tasks):
        self.world, self.table, self.links = world, world.table, links
        self._usb, self._session, self._tasks = usb, session, tasks
        self._hands = (LcdHands if self.table.kind == "lcd" else EinkHands)(world, gestures=False)

    async def open(self, url):
        tab = Tab(await self._session.ws_connect(url))
        self._tasks.create_task(tab.listen())
        return tab

    async def phone(self, token=""):
        return await self.open(f"{self.links['join']}phone-news?token={token}")

    async def join(self, name):
        phone = await self.phone()
        await phone.send("join", name=name)
        await self.until(lambda: phone.known.get("mine") or phone.known.get("refused"))
        return phone

    async def do(self, job, **facts):
        request = self._tasks.create_task(
            self._session.post(f"{self.links['url']}do/{job}", json=facts)
        )
        await self.until(request.done)
        return await request.result().json()

    async def until(self, condition):
        async with asyncio.timeout(PATIENCE_S):
            while not (result := condition()):
                self._usb.pump()
                self.world.run(20)
                await asyncio.sleep(0.004)
        return result

    async def wait(self, ms):
        end = self.world.now_ms + ms
        await self.until(lambda: self.world.now_ms >= end)

    async def tap(self, *actions):
        """Each is an action's id, or that with its argument."""
        await self.wait(500)  # for the latest names to arrive
        for action in actions:
            wish = (action, None) if isinstance(action, str) else action
            await self.until(lambda: self.table.app.screen.ready and self.table.app.screen.settled)
            before = self.table.app.view.key
            while self.table.app.view.key == before:
                self._hands.perform(wish)
                await self.wait(100)
            await self.wait(600)

    @property
    def names(self):
        return [row.name for row in self.table.app.evening.match.standings()]


@contextlib.asynccontextmanager
async def room(world, state=None):
    options = Options(None, state, lan_address="127.0.0.1", state=state, invite=True)
    with UsbPorts(world) as usb:
        units = simulated(Stage(world.boot()), usb.paths, usb.cables["table"].local_port)
        async with (
            party(options, units) as links,
            asyncio.TaskGroup() as tasks,
            aiohttp.ClientSession() as session,
        ):
            here = Room(world, usb, links, session, tasks)
            here.tv = await here.open(links["url"] + "tv-news")
            await here.until(lambda: here.tv.known.get("view"))
            yield here

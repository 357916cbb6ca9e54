"""`sketchglass party` on a thread, and the ink on its big screen."""

import asyncio
import base64
import concurrent.futures
import contextlib
import io
import json
import threading
import urllib.error
import urllib.request

import numpy as np
from PIL import Image, ImageDraw

from sketchglass.store.drawing import HEIGHT, INK_WIDTH, WIDTH
from sketchglass_host.drawings.pictures import final_strokes
from sketchglass_host.party.launch import Options, party
from sketchglass_host.web.serving import LOOPBACK
from support.page import PATIENCE_S

_OPENER = urllib.request.build_opener(urllib.request.ProxyHandler({}))


@contextlib.contextmanager
def hosted(port, out, state=None):
    """Guests' phones are on loopback too."""
    links, stop = concurrent.futures.Future(), threading.Event()

    async def serve():
        async with party(Options(port, out, lan_address=LOOPBACK, state=state)) as ready:
            links.set_result(ready)
            await asyncio.to_thread(stop.wait)

    with concurrent.futures.ThreadPoolExecutor(1) as pool:
        running = pool.submit(asyncio.run, serve())
        try:
            concurrent.futures.wait([links, running], PATIENCE_S, "FIRST_COMPLETED")
            yield running.result() if running.done() else links.result(0)
        finally:
            stop.set()
        running.result()


def ask(url, body=None, **headers):
    try:
        with _OPENER.open(urllib.request.Request(url, body, headers)) as response:
            return response.status, response.read()
    except urllib.error.HTTPError as error:
        with error:
            return error.code, error.read()


def do(links, job, **facts):
    """Asks for one of the host's jobs. Gives its answer, or else the HTTP status."""
    status, answer = ask(f"{links['url']}do/{job}", json.dumps(facts).encode())
    return json.loads(answer) if status == 200 else status


def ink_of(drawing):
    image = Image.new("1", (WIDTH, HEIGHT))
    pen, reach = ImageDraw.Draw(image), INK_WIDTH // 2
    for stroke in final_strokes(drawing):
        pen.line(stroke.points, 1, INK_WIDTH)
        for x, y in stroke.points:
            pen.ellipse((x - reach, y - reach, x + reach, y + reach), 1)
    return np.asarray(image)


def opacity_of(canvas):
    data = canvas.evaluate("canvas => canvas.toDataURL()").partition(",")[2]
    return np.asarray(Image.open(io.BytesIO(base64.b64decode(data))).getchannel("A"))


def ink_on(canvas):
    image = Image.fromarray(opacity_of(canvas))
    return np.asarray(image.resize((WIDTH, HEIGHT), Image.Resampling.BOX)) > 127


def alike(one, other):
    """Neither has ink more than two pixels from the other's."""

    def near(ink):
        shifts = [(x, y) for x in range(-2, 3) for y in range(-2, 3)]
        return np.any([np.roll(ink, shift, (0, 1)) for shift in shifts], axis=0)

    return one.any() and not (one & ~near(other)).any() and not (other & ~near(one)).any()

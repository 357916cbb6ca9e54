// A card's picture on a canvas.

const PICTURE_WIDTH = 80;

/** Paints a card's picture, which comes as docs/formats/reports.md describes. "" hides the canvas. */
export function paintPicture(canvas, base64) {
  const bytes = atob(base64);
  const height = Math.floor((4 * bytes.length) / PICTURE_WIDTH);
  canvas.hidden = !height;
  if (!height) return;
  const image = new ImageData(PICTURE_WIDTH, height);
  for (let at = 0; at < PICTURE_WIDTH * height; at++) {
    const ink = (bytes.charCodeAt(at >> 2) >> (2 * (at & 3))) & 3;
    image.data.set([24, 24, 32, 85 * ink], 4 * at);
  }
  Object.assign(canvas, { width: PICTURE_WIDTH, height }).getContext("2d").putImageData(image, 0, 0);
}

// A PNG writer of the test's own, so that the viewer is held to pixels that assay never touched.
const { deflateSync, gzipSync } = require("node:zlib");

function chunk(type, data) {
  const body = Buffer.concat([Buffer.from(type), data]);
  const length = Buffer.alloc(4);
  length.writeUInt32BE(data.length);
  const checksum = gzipSync(body).subarray(-8, -4).reverse(); // gzip ends with the same CRC
  return Buffer.concat([length, body, checksum]);
}

function paeth(left, up, corner) {
  const distance = (value) => Math.abs(left + up - corner - value);
  return [left, up, corner].reduce((best, value) => (distance(value) < distance(best) ? value : best));
}

/** An element of a view's `images`. `pixel(x, y)` gives RGB or RGBA; row y uses filter y mod 5. */
function image(label, width, height, pixel) {
  const channels = pixel(0, 0).length;
  const bytes = [];
  for (let y = 0; y < height; y++) {
    bytes.push(y % 5);
    for (let x = 0; x < width; x++) {
      for (let channel = 0; channel < channels; channel++) {
        const near = (dx, dy) => (x < dx || y < dy ? 0 : pixel(x - dx, y - dy)[channel]);
        const [left, up] = [near(1, 0), near(0, 1)];
        bytes.push(near(0, 0) - [0, left, up, (left + up) >> 1, paeth(left, up, near(1, 1))][y % 5]);
      }
    }
  }
  const header = Buffer.from([0, 0, 0, 0, 0, 0, 0, 0, 8, channels === 4 ? 6 : 2, 0, 0, 0]);
  header.writeUInt32BE(width, 0);
  header.writeUInt32BE(height, 4);
  const chunks = [chunk("IHDR", header), chunk("IDAT", deflateSync(Buffer.from(bytes))), chunk("IEND", Buffer.of())];
  const png = Buffer.concat([Buffer.from("89504e470d0a1a0a", "hex"), ...chunks]).toString("base64");
  return { label, width, height, png };
}

module.exports = { image };

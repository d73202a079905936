// The image viewer: zoom, and each pixel's exact values.
//
// A canvas cannot read an image on disk, and would round colours under a small alpha. So the bytes
// of images/NAME.png come from images/NAME.js, and are decoded here.
"use strict";

(() => {
  /** @typedef {{label: string, width: number, height: number, channels: number, samples: Uint8Array}} Picture */

  /**
   * @param {string} address
   * @returns {Promise<Uint8Array<ArrayBuffer>>}
   */
  function loadBytes(address) {
    const script = document.createElement("script");
    return new Promise((resolve, reject) => {
      script.onload = () => resolve(Uint8Array.from(atob(script.dataset.png ?? ""), (c) => c.charCodeAt(0)));
      script.onerror = reject;
      script.src = address.replace(/\.png$/, ".js");
      document.head.append(script);
    }).finally(() => script.remove());
  }

  /**
   * What a PNG row filter adds to a byte, given its neighbours.
   * @param {number} filter
   * @param {number} left
   * @param {number} up
   * @param {number} corner
   */
  function predict(filter, left, up, corner) {
    if (filter < 3) return filter === 0 ? 0 : filter === 1 ? left : up;
    if (filter === 3) return (left + up) >> 1;
    const toLeft = Math.abs(up - corner);
    const toUp = Math.abs(left - corner);
    const toCorner = Math.abs(left + up - 2 * corner);
    return toLeft <= toUp && toLeft <= toCorner ? left : toUp <= toCorner ? up : corner;
  }

  /**
   * Reads what assay writes: 8-bit RGB or RGBA, not interlaced.
   * @param {HTMLAnchorElement} link
   * @returns {Promise<Picture>}
   */
  async function loadPicture(link) {
    const file = await loadBytes(link.href);
    const numbers = new DataView(file.buffer);
    const [width, height, channels] = [numbers.getUint32(16), numbers.getUint32(20), file[25] & 4 ? 4 : 3];
    const chunks = [];
    for (let at = 8; at < file.length; at += 12 + numbers.getUint32(at)) {
      const type = String.fromCharCode(...file.subarray(at + 4, at + 8));
      if (type === "IDAT") chunks.push(file.subarray(at + 8, at + 8 + numbers.getUint32(at)));
    }
    const inflated = new Blob(chunks).stream().pipeThrough(new DecompressionStream("deflate"));
    const rows = new Uint8Array(await new Response(inflated).arrayBuffer());
    const stride = width * channels;
    const samples = new Uint8Array(stride * height);
    for (let y = 0, at = 0; y < height; y++) {
      for (let x = 0; x < stride; x++, at++) {
        const left = x >= channels ? samples[at - channels] : 0;
        const up = y ? samples[at - stride] : 0;
        const corner = y && x >= channels ? samples[at - stride - channels] : 0;
        samples[at] = rows[at + y + 1] + predict(rows[y * (stride + 1)], left, up, corner);
      }
    }
    return { label: link.dataset.label ?? "", width, height, channels, samples };
  }

  /**
   * @param {Picture} picture
   * @param {number} pixel its index
   * @param {number} channel 0 to 3, of RGBA
   */
  const sample = ({ channels, samples }, pixel, channel) =>
    channel < channels ? samples[pixel * channels + channel] : 255;

  /**
   * @template {keyof HTMLElementTagNameMap} Tag
   * @param {Tag} tag
   * @param {string} className
   * @param {...(Node | string)} children
   */
  function make(tag, className, ...children) {
    const element = document.createElement(tag);
    element.className = className;
    element.append(...children);
    return element;
  }

  /**
   * @param {string} text
   * @param {() => void} action
   */
  const button = (text, action) => Object.assign(make("button", "", text), { onclick: action });

  /**
   * @param {number} value
   * @param {number} most
   */
  const within = (value, most) => Math.max(0, Math.min(most, Math.floor(value)));

  class Viewer {
    /**
     * @param {Picture[]} pictures
     * @param {number} shown
     * @param {string} plane "colour" or "alpha"
     */
    constructor(pictures, shown, plane) {
      this.pictures = pictures;
      this.shown = shown;
      this.plane = plane;
      this.x = this.y = 0;
      this.zoom = 1;
      this.pinned = false;
      this.canvas = make("canvas", "");
      this.cursor = make("div", "cursor");
      this.sheet = make("div", "sheet", this.canvas, this.cursor);
      this.stage = make("div", "stage", this.sheet);
      this.readout = make("table", "values");
      this.scale = make("output", "");
      this.tabs = pictures.map(({ label }, at) => button(label, () => this.show(at, this.plane)));
      this.planes = ["colour", "alpha"].map((name) => button(name, () => this.show(this.shown, name)));
      const zooms = [button("Zoom out", () => this.zoomTo(this.zoom / 2)), button("Zoom in", () => this.zoomTo(this.zoom * 2))];
      const tools = [this.tabs, this.planes, [...zooms, this.scale], [button("Close", () => this.dialog.close())]];
      this.dialog = make(
        "dialog",
        "viewer",
        make("div", "tools", ...tools.map((group) => make("div", "", ...group))),
        this.stage,
        make("div", "scroll", this.readout),
        make("p", "note", "Point at a pixel, or move with the arrow keys. A click holds or frees it."),
      );
      this.dialog.setAttribute("aria-label", "Image viewer");
      this.dialog.onclose = () => this.dialog.remove();
      this.dialog.onkeydown = (event) => this.press(event);
      this.sheet.onpointermove = (event) => this.pinned || this.point(event);
      this.sheet.onclick = (event) => {
        this.pinned = !this.pinned;
        this.point(event);
      };
    }

    /**
     * @param {number} x
     * @param {number} y
     */
    open(x, y) {
      const { width, height } = this.pictures[this.shown];
      document.body.append(this.dialog);
      this.dialog.showModal();
      this.show(this.shown, this.plane);
      this.select(x, y);
      const fit = Math.min(this.stage.clientWidth / width, this.stage.clientHeight / height);
      this.zoomTo(2 ** Math.floor(Math.log2(fit)));
    }

    /**
     * @param {number} shown
     * @param {string} plane
     */
    show(shown, plane) {
      const picture = this.pictures[shown];
      const { width, height } = picture;
      const image = new ImageData(width, height);
      const grey = plane === "alpha" && picture.label !== "difference";
      for (let at = 0; at < image.data.length; at++) {
        image.data[at] = at % 4 === 3 ? 255 : sample(picture, at >> 2, grey ? 3 : at % 4);
      }
      Object.assign(this, { shown, plane });
      Object.assign(this.canvas, { width, height }).getContext("2d")?.putImageData(image, 0, 0);
      this.tabs.forEach((tab, at) => tab.setAttribute("aria-pressed", String(at === shown)));
      this.planes.forEach((tab) => tab.setAttribute("aria-pressed", String(tab.textContent === plane)));
      this.select(this.x, this.y);
    }

    /** @param {number} zoom */
    zoomTo(zoom) {
      this.zoom = Math.max(1 / 16, Math.min(64, zoom));
      this.scale.value = `${this.zoom}×`;
      this.select(this.x, this.y);
      this.cursor.scrollIntoView({ block: "center", inline: "center" });
    }

    /** @param {MouseEvent} event */
    point(event) {
      const box = this.sheet.getBoundingClientRect();
      this.select((event.clientX - box.left) / this.zoom, (event.clientY - box.top) / this.zoom);
    }

    /** @param {KeyboardEvent} event */
    press(event) {
      const across = Number(event.key === "ArrowRight") - Number(event.key === "ArrowLeft");
      const down = Number(event.key === "ArrowDown") - Number(event.key === "ArrowUp");
      if (!across && !down) return;
      event.preventDefault();
      this.select(this.x + across, this.y + down);
      this.cursor.scrollIntoView({ block: "nearest", inline: "nearest" });
    }

    /**
     * @param {number} x
     * @param {number} y
     */
    select(x, y) {
      const { width, height } = this.canvas;
      /** @param {number} pixels */
      const size = (pixels) => `${pixels * this.zoom}px`;
      this.x = within(x, width - 1);
      this.y = within(y, height - 1);
      Object.assign(this.sheet.style, { width: size(width), height: size(height) });
      Object.assign(this.cursor.style, { left: size(this.x), top: size(this.y), width: size(1), height: size(1) });
      const headings = [`pixel ${this.x}, ${this.y}`, "R", "G", "B", "A", "RGBA"];
      const rows = this.pictures.filter(({ label }) => label !== "difference").map((picture) => this.row(picture));
      this.readout.replaceChildren(
        make("thead", "", make("tr", "", ...headings.map((text) => make("th", "", text)))),
        make("tbody", "", ...rows),
      );
    }

    /** @param {Picture | undefined} picture */
    valuesOf(picture) {
      if (!picture || this.x >= picture.width || this.y >= picture.height) return [];
      return [0, 1, 2, 3].map((channel) => sample(picture, this.y * picture.width + this.x, channel));
    }

    /** @param {Picture} picture */
    row(picture) {
      const due = this.valuesOf(this.pictures.find(({ label }) => label === "expected" || label === "reference"));
      const values = this.valuesOf(picture);
      const cells = values.map((value, at) =>
        due.length && value !== due[at] ? make("td", "differs wrong", `${value} ≠`) : make("td", "", String(value)),
      );
      const hex = values.map((value) => value.toString(16).toUpperCase().padStart(2, "0")).join("");
      return make("tr", "", make("th", "", picture.label), ...cells, make("td", "", hex));
    }
  }

  document.addEventListener("click", async (event) => {
    const link = event.target instanceof Element && event.target.closest("a.shot");
    const figure = link && link.closest("figure");
    if (!(link instanceof HTMLAnchorElement) || !figure || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    const links = [...figure.querySelectorAll("a")].filter(({ dataset }) => dataset.plane === "colour");
    const shown = links.findIndex(({ dataset }) => dataset.label === link.dataset.label);
    try {
      const viewer = new Viewer(await Promise.all(links.map(loadPicture)), shown, link.dataset.plane ?? "colour");
      if (!document.querySelector("dialog")) viewer.open(Number(figure.dataset.x ?? 0), Number(figure.dataset.y ?? 0));
    } catch {
      location.href = link.href; // as without script
    }
  });
})();

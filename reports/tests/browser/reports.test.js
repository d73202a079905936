const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { before, test } = require("node:test");
const { image } = require("./png");
const { assay, at, readJson, render, run, sample, withPage } = require("./support");

const hostile = `<script>alert(1)</script>"'><img src=x onerror=alert(2)>]]>|\u0001\uffff ${"W".repeat(90)}`;
const phone = { viewport: { width: 360, height: 700 }, colorScheme: "dark" };
const visible = (page, selector) => page.locator(`${selector}:visible`).count();
const subjects = (...bugs) => bugs.flatMap((bug) => ["--subject", `bug:${bug}`]);

// Alpha is 0, 1 or 2, under which a canvas would lose the colour.
const due = (x, y) => [(x * 37 + y * y * 11) & 255, (x * y * 29 + 7) & 255, 200 - x * 9, (x + y) % 3];
const given = (x, y) => (x === 2 && y === 4 ? [...due(x, y).slice(0, 3), 1] : due(x, y));

function pictures() {
  const results = sample();
  const images = [image("expected", 6, 10, due), image("actual", 6, 10, given)];
  images.push(image("difference", 6, 10, (x, y) => (x === 2 && y === 4 ? [255, 224, 0] : [0, 0, 0])));
  results.runs[0].causes[0].example.views.push({ type: "images", title: "image", images, pixel: [2, 4] });
  results.runs[1].gallery = Array.from({ length: 700 }, (_, n) => ({
    name: `picture ${n}`,
    section: `section ${n % 60}`,
    caption: n === 123 ? "A teapot." : "A ramp.",
    verdict: n % 100 ? "passed" : "failed",
    description: "mode 1",
    views: [{ type: "images", images: n % 100 ? [image("expected", 4, 4, (x) => [n & 255, n >> 8, x])] : images }],
  }));
  return results;
}

function poisoned() {
  const kept = ["type", "kind", "verdict", "status", "outcome", "png"];
  const swap = (key, value) => (typeof value === "string" && !kept.includes(key) ? hostile : value);
  const results = pictures();
  results.runs[1].gallery.length = 2;
  return JSON.parse(JSON.stringify(results), swap);
}

before(() => {
  const bugs = subjects("6502-jsr-fetches-first", "6502-no-dummy-reads", "gqr-store-floors");
  assay(1, "run", ...bugs, "--out", "real");
  assay(0, "accept", "real", "--known", "known.json", "--reason", hostile, "--link", "https://example.org/1");
  assay(0, "run", ...bugs, "--known", "known.json", "--out", "accepted");
  assay(0, "run", "gekko.gqr", "--out", "clean");
  assay(1, "run", ...subjects("gqr-store-wraps"), "--out", "head");
  assay(1, "diff", "clean", "head", "--out", "diff");
  render("pictures", pictures());
  render("poisoned", poisoned());
  render("empty", {});
});

test("junit.xml is valid, and its counts are right", () => {
  for (const folder of ["real", "accepted", "clean", "pictures", "poisoned", "empty"]) {
    const file = `${folder}/junit.xml`;
    run(0, "xmllint", "--noout", "--schema", path.join(__dirname, "junit.xsd"), file);
    const wrong = "@tests != count(.//testcase) or @failures != count(.//failure) or @errors != count(.//error)";
    const query = `count(//*[@tests][${wrong} or @skipped != count(.//skipped)])`;
    assert.equal(run(0, "xmllint", "--xpath", query, file).trim(), "0", file);
  }
});

test("no page scrolls sideways on a phone, and every link within a report leads somewhere", async () => {
  const files = ["real/index", "accepted/index", "accepted/known", "clean/index", "diff/index", "pictures/index"];
  for (const file of [...files, "poisoned/index", "poisoned/known", "poisoned/gallery"]) {
    await withPage(`${file}.html`, phone, async (page) => {
      await page.evaluate(() => document.querySelectorAll("details").forEach((part) => (part.open = true)));
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360, file);
      const links = await page.$$eval("a", (all) => all.map((link) => link.getAttribute("href")));
      for (const link of new Set(links.filter((address) => !address.startsWith("https:")))) {
        const [name, id] = link.split("#");
        const text = fs.readFileSync(name ? at(path.dirname(file), name) : at(`${file}.html`), "utf8");
        assert.ok(!id || text.includes(`id="${id}"`), `${file}: ${link}`);
      }
    });
  }
});

test("the index reads without script", async () => {
  const { runs } = readJson("real/results.json");
  await withPage("real/index.html", { javaScriptEnabled: false }, async (page) => {
    const text = await page.locator("main").innerText();
    for (const { title } of runs.flatMap((each) => each.causes)) assert.ok(text.includes(title), title);
    assert.equal(await visible(page, ".filters"), 0);
    assert.equal(await visible(page, "#run-0 .grid > [title]"), 256);
    assert.ok((await visible(page, "svg.curve")) > 0);
    assert.match(await page.locator("#run-0 svg.wave:visible").first().textContent(), /first difference/);
    await page.locator("#run-0 .cause[open] > summary").click();
    assert.equal(await visible(page, "#run-0 .example"), 0);
  });
});

test("the filters narrow the causes, and the map leads to them", async () => {
  await withPage("real/index.html", {}, async (page) => {
    const all = await visible(page, ".cause");
    await page.getByLabel("Filter by text").fill("FRACTION dropped");
    assert.equal(await visible(page, ".cause"), 1);
    assert.equal(await page.locator(".filters output").innerText(), `1 of ${all}`);
    await page.getByLabel("Filter by text").fill("");
    await page.getByLabel("Filter by unit").selectOption("mos6502");
    assert.equal(await visible(page, "section.run"), 2);
    await page.getByLabel("Filter by subject").selectOption("bug:6502-no-dummy-reads");
    assert.equal(await visible(page, "section.run"), 1);
    await page.locator("#run-1 .grid a[title^='RTS']").click();
    assert.match(await page.locator(".cause:target .facts").innerText(), /RTS/);
    await page.locator(".overview a[href='#run-2']").click();
    assert.equal(await visible(page, ".cause"), all);
  });
  await withPage("pictures/index.html", {}, async (page) => {
    await page.getByLabel("Filter by verdict").selectOption("disputed");
    assert.deepEqual(await page.locator(".cause:visible .title").allInnerTexts(), ["ROT: a wrong"]);
  });
});

test("the copied command fails again", async () => {
  await withPage("head/index.html", { permissions: ["clipboard-read", "clipboard-write"] }, async (page) => {
    await page.getByRole("button", { name: "Copy" }).first().click();
    await page.getByRole("button", { name: "Copied" }).waitFor();
    const [, ...words] = (await page.evaluate(() => navigator.clipboard.readText())).split(" ");
    assert.match(assay(1, ...words), /assay: 0 passed, 1 failed/);
  });
});

test("the viewer zooms, and gives exact values under any alpha", async () => {
  const hex = (values) => Buffer.from(values).toString("hex").toUpperCase();
  await withPage("pictures/index.html", {}, async (page) => {
    assert.equal(await page.locator(".example").getByText("Only alpha differs").count(), 1);
    await page.locator(".example").getByAltText("actual", { exact: true }).click();
    await page.getByText("pixel 2, 4").waitFor();
    assert.deepEqual(await page.locator("dialog .wrong").allInnerTexts(), ["1 ≠"]);
    const canvas = page.locator("dialog canvas");
    const { width } = await canvas.boundingBox();
    await page.getByRole("button", { name: "Zoom out" }).click();
    const box = await canvas.boundingBox();
    assert.equal(box.width, width / 2);
    const values = () => page.locator("dialog td:last-child").allInnerTexts();
    for (let n = 0; n < 30; n++) {
      const [x, y] = [(n * 7) % 6, n % 10];
      await page.mouse.move(box.x + ((x + 0.5) * box.width) / 6, box.y + ((y + 0.5) * box.height) / 10);
      await page.getByText(`pixel ${x}, ${y}`).waitFor();
      assert.deepEqual(await values(), [hex(due(x, y)), hex(given(x, y))]);
    }
    await page.keyboard.press("ArrowLeft");
    assert.deepEqual(await values(), [hex(due(4, 9)), hex(given(4, 9))]);
    const painted = () => canvas.evaluate((it) => [...it.getContext("2d").getImageData(2, 4, 1, 1).data]);
    assert.deepEqual(await painted(), [...given(2, 4).slice(0, 3), 255]);
    await page.getByRole("button", { name: "alpha" }).click();
    assert.deepEqual(await painted(), [1, 1, 1, 255]);
    await page.keyboard.press("Escape");
    await page.locator("dialog").waitFor({ state: "detached" });
  });
});

test("the viewer agrees with the runner on a real picture", async () => {
  assay(1, "run", "flipper.tev", ...subjects("tev-swaps-exchanged"), "--out", "tev");
  await withPage("tev/gallery.html", phone, async (page) => {
    const exhibit = page.locator(".exhibit.compared").first();
    const [, x, y, actual, expected] = /at \((\d+), (\d+)\), is (\w+) where (\w+)/.exec(await exhibit.textContent());
    await exhibit.getByAltText("difference").click();
    await page.getByText(`pixel ${x}, ${y}`).waitFor();
    assert.deepEqual(await page.locator("dialog td:last-child").allInnerTexts(), [expected, actual]);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  });
});

test("a gallery of 700 pictures loads lazily, and filters", async () => {
  await withPage("pictures/gallery.html", {}, async (page) => {
    assert.equal(await page.locator(".exhibit").count(), 700);
    assert.ok((await page.$$eval("img", (all) => all.filter((img) => img.naturalWidth).length)) < 350);
    await page.getByLabel("Filter by text").fill("teapot");
    assert.equal(await page.locator(".exhibit:not([hidden]) h4").textContent(), "picture 123 passed");
    await page.getByLabel("Filter by text").fill("");
    await page.getByLabel("Filter by verdict").selectOption("failed");
    assert.equal(await page.locator(".exhibit:not([hidden])").count(), 7);
  });
});

test("users' text stays text", async () => {
  for (const file of ["accepted/known", "poisoned/index", "poisoned/known", "poisoned/gallery"]) {
    await withPage(`${file}.html`, {}, async (page) => {
      assert.ok((await page.locator("main").innerText()).includes(hostile.split("\u0001")[0]), file);
      assert.equal(await page.locator("body script, [onerror]").count(), 0, file);
    });
  }
});

// Making reports in a scratch folder, and opening them in Chromium.
const assert = require("node:assert/strict");
const { spawnSync } = require("node:child_process");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const { after } = require("node:test");
const { pathToFileURL } = require("node:url");
const { chromium } = require("playwright-core");

const build = process.env.ASSAY_BUILD;
assert.ok(build, "run this with `make peers-browser`, which sets ASSAY_BUILD");
const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "assay-browser-"));
const at = (...parts) => path.join(scratch, ...parts);
let launched;

after(async () => {
  await (await launched)?.close();
  fs.rmSync(scratch, { recursive: true });
});

function run(status, program, ...words) {
  const ran = spawnSync(program, words, { cwd: scratch, encoding: "utf8" });
  assert.equal(ran.status, status, `${program} ${words.join(" ")}\n${ran.error ?? ran.stdout + ran.stderr}`);
  return ran.stdout;
}

const assay = (status, ...words) => run(status, path.join(build, "assay"), ...words);
const readJson = (file) => JSON.parse(fs.readFileSync(at(file), "utf8"));
const sample = () => JSON.parse(fs.readFileSync(path.join(__dirname, "../sample.json"), "utf8"));

/** Writes the report of made-up results into a folder. */
function render(folder, results) {
  fs.mkdirSync(at(folder));
  fs.writeFileSync(at(`${folder}.json`), JSON.stringify(results));
  run(0, path.join(build, "reports/tests/render"), `${folder}.json`, folder);
}

function launch() {
  const candidates = process.env.PATH.split(path.delimiter).map((folder) => path.join(folder, "chromium"));
  const executablePath = candidates.find((file) => fs.existsSync(file));
  assert.ok(executablePath, "there is no chromium on PATH");
  return chromium.launch({ executablePath, args: ["--disable-background-networking", "--disable-component-update"] });
}

/** Opens a page from disk. Afterwards, it must have loaded only files, all present, with no error. */
async function withPage(file, options, use) {
  const context = await (await (launched ??= launch())).newContext({ offline: true, ...options });
  const page = await context.newPage();
  const troubles = [];
  page.setDefaultTimeout(20000);
  page.on("request", (request) => /^(file|data):/.test(request.url()) || troubles.push(`fetched ${request.url()}`));
  page.on("requestfailed", (request) => troubles.push(`missing ${request.url()}`));
  page.on("pageerror", (error) => troubles.push(error.message));
  page.on("dialog", (dialog) => troubles.push(`dialog ${dialog.message()}`) && dialog.dismiss());
  try {
    await page.goto(pathToFileURL(at(file)).href);
    await use(page);
    assert.deepEqual(troubles, []);
  } finally {
    await context.close();
  }
}

module.exports = { assay, at, readJson, render, run, sample, withPage };

// The check fails on what Safari 14 lacks, and passes the ways of allowing for it.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { checkScript } from "./scripts.js";
import { checkStyles } from "./styles.js";
import { checkTemplate } from "./templates.js";

function expectEach(check, cases) {
  for (const [text, ...expected] of cases) {
    const found = check(text).map(({ feature }) => feature.replace(/^syntax .*/, "syntax"));
    test(text, () => assert.deepEqual(found, expected));
  }
}

expectEach(checkScript, [
  ["list.findLastIndex(isOdd)", ".findLastIndex()"],
  ["const game = { at: 1 }; game.at + moves.at(-1)", ".at()"],
  ["moves?.at(-1)", ".at()"],
  ["Object.hasOwn(a, 'b')", "Object.hasOwn"],
  ["structuredClone(a); window.structuredClone(a)", "structuredClone", "structuredClone"],
  ["crypto.randomUUID()", "crypto.randomUUID"],
  ["send(event.submitter)", ".submitter"],
  ["games.values().map(draw)", "Iterator.map"],
  ["/(?<=a)b/", "regular expression lookbehind"],
  ["class Sheet { #steps = [] }", "syntax"],
  ["await fetch(url)", "syntax"],
  ["if (form.requestSubmit) form.requestSubmit(); else form.requestSubmit()", ".requestSubmit()"],
  ["navigator.wakeLock?.request('screen')"],
  ["(page.requestFullscreen ?? page.webkitRequestFullscreen)?.call(page)"],
  ["a ??= Object.values(b).map(c); list.replaceChildren(); text.replaceAll('a', 'b')"],
]);

expectEach(checkStyles, [
  ["a { height: 100dvh }", "dvh"],
  ["a { aspect-ratio: 1 }", "aspect-ratio"],
  ["a { overflow-wrap: anywhere }", "overflow-wrap: anywhere"],
  ["a:has(b) { color: red }", ":has"],
  ["a { & b { color: red } }", "nested rules"],
  ["@layer base { a { color: red } }", "@layer"],
  ["@media (width > 40rem) { a { color: red } }", "a range in a media query"],
  ["a { --unit: 1vw; --unit: 1cqw }", "cqw"],
  ["a { color: red; color: color-mix(in srgb, var(--ink), red) }", "color-mix()"],
  ["a { content: 'x' / '' }", "content with alternative text"],
  ["a { user-select: none }", "user-select"],
  ["@supports selector(:has(*)) { a:has(b) { width: 1cqw } } a:has(b) { color: red }", "cqw", ":has"],
  ["@supports not (width: 1cqw) { a { width: 1cqw } }", "cqw"],
  ["a { content: 'x'; content: 'x' / ''; -webkit-user-select: none; user-select: none }"],
  ["a:is(.b, .c) { display: grid; gap: min(1rem, 2vw) }"],
]);

expectEach(checkTemplate, [
  ["<dialog></dialog>", "<dialog>"],
  ['<p {% if a > 1 %}inert{% endif %}><input type="week">', "inert", 'type="week"'],
  ['<details class="inert" open><input type="number">'],
]);

test("the command fails, and names each place, in a library too", () => {
  const cwd = mkdtempSync(join(tmpdir(), "flockmaster-browsers-"));
  const files = {
    "static/js/poll.js": "\nfetch(url, { signal: AbortSignal.timeout(5000) });",
    "static/css/sheet.css": "a { accent-color: red; margin: 6cqw; }",
    "templates/base.html": "{% static 'library.js' %} {% static 'unknown.js' %}",
    "libraries/library.js": "moves.at(-1);",
  };
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(cwd, name)), { recursive: true });
    writeFileSync(join(cwd, name), text);
  }
  const check = fileURLToPath(new URL("check.js", import.meta.url));
  const { status, stdout } = spawnSync(process.execPath, [check, ".", "libraries"], { cwd, encoding: "utf8" });
  rmSync(cwd, { recursive: true });
  assert.equal(status, 1);
  assert.deepEqual(stdout.split("\n").slice(0, -2).sort(), [
    "libraries/library.js:1: Safari 14 lacks .at()",
    "static/css/sheet.css:1: Safari 14 lacks cqw",
    "static/js/poll.js:2: Safari 14 lacks AbortSignal.timeout",
    "templates/base.html: unknown.js is in none of the folders given, so it was not checked",
  ]);
});

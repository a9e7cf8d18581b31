// Checks the scripts, styles and templates against the oldest supported browser.
//   node check.js PROJECT LIBRARY_STATIC_FOLDER...
// A library's file is checked if a template loads it.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { basename, extname, join } from "node:path";
import { HARMLESS, HARMLESS_IN_FILE } from "./harmless.js";
import { checkScript } from "./scripts.js";
import { checkStyles } from "./styles.js";
import { SAFARI } from "./support.js";
import { checkTemplate } from "./templates.js";

const CHECKS = { ".js": checkScript, ".css": checkStyles, ".html": checkTemplate };
const [project, ...libraries] = process.argv.slice(2);
const read = (file) => readFileSync(file, "utf8");

function filesIn(folder) {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) =>
    entry.isDirectory() ? filesIn(join(folder, entry.name)) : [join(folder, entry.name)],
  );
}

const problems = [];
const templates = filesIn(join(project, "templates"));
const files = new Set([...filesIn(join(project, "static")), ...templates]);
for (const template of templates) {
  for (const [, name] of read(template).matchAll(/\{% static ['"]([^'"]+\.(?:js|css))['"] %\}/g)) {
    const file = [join(project, "static"), ...libraries].map((folder) => join(folder, name)).find(existsSync);
    if (file) files.add(file);
    else problems.push(`${template}: ${name} is in none of the folders given, so it was not checked`);
  }
}
for (const file of files) {
  const harmless = { ...HARMLESS, ...HARMLESS_IN_FILE[basename(file)] };
  for (const { line, feature } of CHECKS[extname(file)]?.(read(file)) ?? []) {
    if (!Object.hasOwn(harmless, feature)) problems.push(`${file}:${line}: Safari ${SAFARI} lacks ${feature}`);
  }
}
for (const problem of new Set(problems)) console.log(problem);
if (problems.length) {
  console.log("Use something older, or give it a fallback. If pages work without it, say why in .ci/browsers/harmless.js.");
  process.exitCode = 1;
} else {
  console.log(`Checked ${files.size} files against Safari ${SAFARI}.`);
}

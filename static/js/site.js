// Enhancements for every page. Each form also works without them.
// This script is not deferred: on a slow connection, people type and press before a deferred one runs.
"use strict";

// Hides [data-after-scripts] until the deferred scripts have run, or have failed to load.
document.documentElement.classList.add("loading");
document.addEventListener("DOMContentLoaded", () => document.documentElement.classList.remove("loading"));

// Choosing a preset fills in its fields, and resets those that only the last choice had filled in.
function fillFromPreset() {
  const filledFor = document.querySelector("[data-presets]");
  const fields = filledFor?.form.elements;
  if (!fields || filledFor.value === fields.game.value) return;
  const { usual, presets } = JSON.parse(filledFor.dataset.presets);
  const [before, now] = [filledFor.value, fields.game.value].map((choice) => presets[choice] ?? {});
  for (const name of Object.keys(usual)) {
    const property = fields[name].type === "checkbox" ? "checked" : "value";
    if (name in now) fields[name][property] = now[name];
    else if (fields[name][property] === before[name]) fields[name][property] = usual[name];
  }
  filledFor.value = fields.game.value;
}
document.addEventListener("change", fillFromPreset);

// Choosing a format brings its usual size of table, unless another size was chosen.
document.addEventListener("change", ({ target }) => {
  if (!target.dataset.tableSizes) return;
  const sizes = JSON.parse(target.dataset.tableSizes);
  const size = target.form.elements.table_size;
  if (Object.values(sizes).includes(Number(size.value))) size.value = sizes[target.value];
});

// data-when="format=swiss knockout" shows an element only for those values of that field.
function showWhatApplies() {
  for (const element of document.querySelectorAll("[data-when]")) {
    const [name, values] = element.dataset.when.split("=");
    const field = element.closest("form").elements[name];
    const hasError = element.querySelector(".errorlist");
    element.hidden = !hasError && Boolean(field) && !values.split(" ").includes(field.value);
  }
  // Disable hidden invalid fields: the browser would refuse to send the form, and could not show why.
  for (const field of document.querySelectorAll("[data-when] :is(input, select, textarea)")) {
    if (field.hasAttribute("data-left-out")) field.disabled = false;
    const leftOut = Boolean(field.closest("[data-when][hidden]")) && field.matches(":invalid");
    if (field.toggleAttribute("data-left-out", leftOut)) field.disabled = true;
  }
}
document.addEventListener("change", showWhatApplies);
window.addEventListener("pageshow", showWhatApplies); // after Back, the browser restores the fields

function preparePage() {
  fillFromPreset();
  showWhatApplies();
  for (const errors of document.querySelectorAll("details .errorlist")) {
    errors.closest("details").open = true;
  }
  for (const select of document.querySelectorAll("select[data-local-zone]")) {
    const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
    if ([...select.options].some((option) => option.value === zone)) select.value = zone;
  }
}
// This comes as soon as the HTML is read. DOMContentLoaded would wait for the deferred scripts.
document.addEventListener("readystatechange", preparePage, { once: true });

// Typing replaces the old value. Selecting it any later could drop the first digit of a score.
document.addEventListener("focusin", ({ target }) => target.matches("input[autofocus]") && target.select(), { once: true });

// So it does in every box for a number, except on coming back from another window, perhaps in the middle of one.
let keptFocus = null;
document.addEventListener("focusout", ({ target }) => (keptFocus = document.activeElement === target ? target : null));
document.addEventListener("focusin", ({ target }) => target !== keptFocus && target.matches("input[inputmode]") && target.select());

document.addEventListener("submit", (event) => {
  const question = event.target.dataset.confirm;
  if (question && !window.confirm(question)) event.preventDefault();
});

// On a fast connection, the second half of a double click lands on the next page.
document.addEventListener(
  "click",
  (event) => {
    if (event.detail < 2) return;
    event.preventDefault();
    event.stopPropagation();
  },
  { capture: true, once: true },
);

document.addEventListener("click", (event) => {
  if (event.target.closest("[data-print]")) window.print();
});
if (location.hash === "#print") {
  history.replaceState(null, "", location.pathname + location.search); // so that a reload does not print
  addEventListener("load", () => window.print());
}

let hasTyped = false;
document.addEventListener("input", ({ target }) => (hasTyped ||= target.form?.getAttribute("method") === "post"));
document.addEventListener("click", (event) => {
  const question = event.target.closest("[data-unsaved] a")?.parentElement.dataset.unsaved;
  if (question && hasTyped && !window.confirm(question)) event.preventDefault();
});

document.addEventListener("keydown", (event) => {
  if (!event.altKey || event.ctrlKey || !event.code.startsWith("Key")) return;
  const field = document.querySelector(`[data-key="${event.code.slice(3).toLowerCase()}"]`);
  if (!field) return;
  event.preventDefault();
  field.focus();
});

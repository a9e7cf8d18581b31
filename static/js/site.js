// Enhancements for every page. Each form also works without them.
"use strict";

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
showWhatApplies();

for (const errors of document.querySelectorAll("details .errorlist")) {
  errors.closest("details").open = true;
}
document.querySelector("input[autofocus]")?.select();

for (const select of document.querySelectorAll("select[data-local-zone]")) {
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  if ([...select.options].some((option) => option.value === zone)) select.value = zone;
}

document.addEventListener("submit", (event) => {
  const question = event.target.dataset.confirm;
  if (question && !window.confirm(question)) event.preventDefault();
});

document.addEventListener("click", (event) => {
  if (event.target.closest("[data-print]")) window.print();
});

document.addEventListener("keydown", (event) => {
  if (!event.altKey || event.ctrlKey || !event.code.startsWith("Key")) return;
  const field = document.querySelector(`[data-key="${event.code.slice(3).toLowerCase()}"]`);
  if (!field) return;
  event.preventDefault();
  field.focus();
});

// Comforts for every page. Each form also works without them.
"use strict";

// data-when="format=swiss knockout" shows an element only for those values of that field.
function showWhatApplies() {
  for (const element of document.querySelectorAll("[data-when]")) {
    const [name, values] = element.dataset.when.split("=");
    const field = element.closest("form").elements[name];
    const atFault = element.querySelector(".errorlist");
    element.hidden = !atFault && Boolean(field) && !values.split(" ").includes(field.value);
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

// A live element says what it has seen, and is left alone while someone is working in it.
document.addEventListener("htmx:configRequest", (event) => {
  const live = event.detail.elt;
  if (!live.dataset.seen) return;
  event.detail.headers["X-Seen"] = live.dataset.seen;
  if (live.querySelector("details[open], :is(input, select, textarea):focus")) event.preventDefault();
});

document.addEventListener("htmx:afterRequest", (event) => {
  const notice = document.getElementById("offline");
  const status = event.detail.xhr.status;
  if (notice) notice.hidden = status > 0 && status < 500;
});

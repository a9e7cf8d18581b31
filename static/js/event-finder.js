// A search and a button for each day, above a long list of events. It opens at today.
//
// Inside a `data-event-list`, each `data-event` holds the words to search, and its `data-days` holds
// ISO dates. A `data-event-group`, such as a day with its heading, is hidden when all its events are.
// It only hides rows, so a form keeps what is ticked, and the page works without it.
"use strict";

for (const finder of document.querySelectorAll("[data-event-finder][hidden]")) {
  const FEW = 8;
  const list = finder.closest("[data-event-list]");
  const [search, pills, nothing] = finder.children;
  const rows = () => [...list.querySelectorAll("[data-event]")];
  if (rows().length <= FEW) continue;

  const plain = (text) => text.normalize("NFD").replace(/[\u0300-\u036f'’]/g, "").toLowerCase();
  const daysOf = (row) => row.dataset.days?.match(/\S+/g) ?? [];
  const days = [...new Set(rows().flatMap(daysOf))].sort();
  const today = new Date().toLocaleDateString("sv", { timeZone: finder.dataset.zone });
  // Back returns to the same view, and so does a form that was refused.
  const kept = `event-finder ${location.pathname}`;
  const before = JSON.parse(sessionStorage.getItem(kept) ?? "{}");
  const same = before.today === today && (!before.day || days.includes(before.day));
  let day = same ? before.day : days.includes(today) ? today : "";
  search.value = history.state?.eventSearch ?? "";

  const show = () => {
    const words = plain(search.value).match(/\S+/g) ?? [];
    for (const row of rows()) {
      const found = words.every((word) => plain(row.dataset.event).includes(word));
      const onTheDay = !day || !daysOf(row).length || daysOf(row).includes(day);
      // A search looks at every day, and a field with an error is never hidden.
      row.hidden = !row.querySelector(".errorlist, :invalid") && (words.length ? !found : !onTheDay);
    }
    for (const group of list.querySelectorAll("[data-event-group]")) {
      group.hidden = !group.querySelector("[data-event]:not([hidden])");
    }
    for (const button of pills.children) {
      button.setAttribute("aria-pressed", !words.length && button.value === day);
    }
    nothing.hidden = rows().some((row) => !row.hidden);
  };

  const named = new Intl.DateTimeFormat(document.documentElement.lang, { weekday: "short", day: "numeric", month: "short", timeZone: "UTC" });
  for (const value of days.length > 1 ? ["", ...days] : []) {
    const button = pills.appendChild(Object.assign(document.createElement("button"), { type: "button", value }));
    button.textContent = !value ? pills.dataset.all : value === today ? pills.dataset.today : named.format(new Date(value));
    button.addEventListener("click", () => {
      [day, search.value] = [value, ""];
      sessionStorage.setItem(kept, JSON.stringify({ day, today }));
      show();
    });
  }
  search.addEventListener("input", show);
  search.addEventListener("keydown", (event) => event.key === "Enter" && event.preventDefault());
  search.addEventListener("change", () => history.replaceState({ eventSearch: search.value }, ""));
  new MutationObserver(show).observe(list, { childList: true, subtree: true }); // a live page was redrawn
  finder.hidden = false;
  show();
}

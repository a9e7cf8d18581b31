// A search and a button for each day, above a long list of events. It opens at today.
//
// Inside a `data-event-list`, each `data-event` holds the words to search, and its `data-days` holds
// ISO dates. A `data-event-group`, such as a day with its heading, is hidden when all its events are.
// It only hides rows, so a form keeps what is ticked, and the page works without it.
// A row may be an `option`, and the list may be inside a live page.
"use strict";

{
  const FEW = 8;
  const TICKED = "ticked";
  const finders = () => [...document.querySelectorAll("[data-event-finder]")];
  // This runs once for each finder, as soon as it is parsed. A redraw may replace its elements.
  const index = finders().length - 1;
  const finder = () => finders()[index];
  const list = () => finder().closest("[data-event-list]");
  const rows = () => [...list().querySelectorAll("[data-event]")];

  const plain = (text) => text.normalize("NFD").replace(/[\u0300-\u036f'’]/g, "").toLowerCase();
  const daysOf = (row) => row.dataset.days?.match(/\S+/g) ?? [];
  const allDays = () => [...new Set(rows().flatMap(daysOf))].sort();
  const isTicked = (row) => Boolean(row.querySelector("[type=checkbox]:checked"));
  // A browser may block its storage or the history, and may not know the time zone.
  const attempt = (action) => {
    try {
      return action();
    } catch {
      return undefined;
    }
  };

  const dayIn = (timeZone) => new Date().toLocaleDateString("sv", { timeZone });
  const today = attempt(() => dayIn(finder().dataset.zone)) ?? dayIn();
  const dayFormat = { weekday: "short", day: "numeric", month: "short", timeZone: "UTC" };
  const named = (day) => new Date(day).toLocaleDateString(document.documentElement.lang || undefined, dayFormat);
  const key = `event-finder ${index} ${location.pathname}`;
  let chosen = ""; // a day, TICKED, or "" for all
  let wasTicked = []; // so that unticking a row does not take it away

  const labelOf = (value, { dataset }) => {
    if (value === TICKED) return dataset.ticked.replace("{count}", rows().filter(isTicked).length);
    return !value ? dataset.all : value === today ? dataset.today : named(value);
  };

  const drawButtons = () => {
    const [search, pills] = finder().children;
    const days = allDays();
    const values = days.length > 1 ? ["", ...days] : [];
    // Ticks on other days are out of sight, but are sent with the form.
    if (list().querySelector("[data-event] [type=checkbox]")) values.push(...(values.length ? [] : [""]), TICKED);
    if (!values.includes(chosen)) chosen = "";
    if (JSON.stringify([...pills.children].map((button) => button.value)) !== JSON.stringify(values)) {
      pills.replaceChildren(...values.map((value) => Object.assign(document.createElement("button"), { type: "button", value })));
    }
    for (const button of pills.children) {
      const label = labelOf(button.value, pills);
      if (button.textContent !== label) button.textContent = label;
      button.setAttribute("aria-pressed", !search.value.trim() && button.value === chosen);
    }
  };

  const isWanted = (row, words) => {
    if (row.selected || row.querySelector(".errorlist, :invalid")) return true;
    if (words.length) return words.every((word) => plain(row.dataset.event).includes(word)); // on any day
    if (chosen === TICKED) return isTicked(row) || wasTicked.includes(row);
    return !chosen || !daysOf(row).length || daysOf(row).includes(chosen);
  };

  const show = () => {
    const [search, , nothing] = finder().children;
    finder().hidden = rows().length <= FEW;
    if (finder().hidden) [chosen, search.value] = ["", ""];
    drawButtons();
    const words = plain(search.value).match(/\S+/g) ?? [];
    for (const row of rows()) {
      row.hidden = !isWanted(row, words);
      if (row.matches("option")) row.disabled = row.hidden; // Safari lists hidden options
    }
    for (const group of list().querySelectorAll("[data-event-group]")) {
      group.hidden = !group.querySelector("[data-event]:not([hidden])");
    }
    nothing.hidden = !words.length || rows().some((row) => !row.hidden);
  };

  // A page that gets shorter would scroll, and take the buttons from under the finger.
  const showInPlace = () => {
    const { top } = finder().getBoundingClientRect();
    document.body.style.setProperty("min-height", `${window.scrollY + window.innerHeight}px`);
    show();
    window.scrollBy(0, finder().getBoundingClientRect().top - top);
  };

  const on = (type, handle) =>
    document.addEventListener(type, (event) => finder()?.contains(event.target) && handle(event));

  const start = () => {
    // Back returns to the same view, and so does a form that was refused.
    const before = attempt(() => JSON.parse(sessionStorage.getItem(key)));
    chosen = before?.today === today ? before.day : today;
    finder().firstElementChild.value = history.state?.[key] ?? "";
    show();
    // In a bar of actions, the buttons are one line that scrolls.
    const [, pills] = finder().children;
    const pressed = pills.querySelector("[aria-pressed=true]");
    if (pressed) pills.scrollLeft = pressed.offsetLeft - pills.firstElementChild.offsetLeft;

    on("click", ({ target }) => {
      if (!target.matches("button")) return;
      [chosen, wasTicked] = [target.value, rows().filter(isTicked)];
      finder().firstElementChild.value = "";
      attempt(() => history.replaceState({ ...history.state, [key]: "" }, ""));
      if (chosen !== TICKED) attempt(() => sessionStorage.setItem(key, JSON.stringify({ day: chosen, today })));
      showInPlace();
    });
    on("input", showInPlace);
    on("keydown", (event) => event.key === "Enter" && event.target.matches("input") && event.preventDefault());
    on("change", ({ target }) => attempt(() => history.replaceState({ ...history.state, [key]: target.value }, "")));
    // After Back, the browser restores the ticks.
    for (const type of ["change", "pageshow"]) window.addEventListener(type, () => finder() && drawButtons());

    let focused;
    document.addEventListener("focusin", ({ target }) => (focused = target.closest("[data-event-finder] button")));
    const keepFocus = () => {
      if (!focused || focused.isConnected || document.activeElement !== document.body) return;
      finder().querySelector(`button[value="${focused.value}"]`)?.focus({ preventScroll: true });
    };
    const addsElement = ({ addedNodes }) => [...addedNodes].some((node) => node.nodeType === Node.ELEMENT_NODE);
    const redraws = new MutationObserver((changes) => {
      if (!finder() || !changes.some(addsElement)) return;
      show();
      keepFocus();
      redraws.takeRecords();
    });
    redraws.observe(document.getElementById("live") ?? list(), { childList: true, subtree: true });
  };

  // The rows come after this script, and stay out of sight until all have arrived.
  const loading = list();
  loading.style.visibility = "hidden";
  const whenParsed = () => {
    loading.style.visibility = "";
    start();
  };
  if (document.readyState === "loading") document.addEventListener("readystatechange", whenParsed, { once: true });
  else whenParsed();
}

// Offers known people under a field with data-suggest, for the line that is being typed.

const WAIT = 150;
const SHORTEST = 2;

function suggest(field) {
  const list = document.createElement("ul");
  list.id = `${field.id}-suggestions`;
  list.className = "suggestions";
  list.setAttribute("role", "listbox");
  list.setAttribute("aria-label", field.dataset.suggestLabel);
  list.hidden = true;
  field.after(list);
  field.autocomplete = "off";
  field.setAttribute("aria-autocomplete", "list");
  field.setAttribute("aria-controls", list.id);
  let timer;
  let request;
  let active = -1;

  // After "Ada & ", the name that is being typed is the partner's.
  function typed() {
    const { value, selectionStart: caret } = field;
    const lineStart = caret ? value.lastIndexOf("\n", caret - 1) + 1 : 0;
    const lineEnd = value.indexOf("\n", caret);
    const end = lineEnd < 0 ? value.length : lineEnd;
    const partner = value.slice(lineStart, end).match(/^.*& */);
    const start = lineStart + (partner ? partner[0].length : 0);
    return { start, end, text: value.slice(start, end).trim() };
  }

  function activate(index) {
    active = index;
    [...list.children].forEach((item, at) => item.setAttribute("aria-selected", at === index));
    if (index < 0) field.removeAttribute("aria-activedescendant");
    else field.setAttribute("aria-activedescendant", list.children[index].id);
  }

  function close() {
    clearTimeout(timer);
    request?.abort();
    list.hidden = true;
    list.replaceChildren();
    activate(-1);
  }

  function show(people) {
    list.replaceChildren(...people.map(({ label, details }, at) => {
      const item = document.createElement("li");
      const small = document.createElement("small");
      item.id = `${list.id}-${at}`;
      item.setAttribute("role", "option");
      item.dataset.label = label;
      small.textContent = details;
      item.append(label, small);
      return item;
    }));
    list.hidden = !people.length;
    activate(-1);
  }

  async function ask() {
    const { text } = typed();
    const tooShort = text.length < SHORTEST && !/[^\u0000-\u2e7f]/.test(text); // one Chinese character will do
    if (tooShort || text.includes("\t")) return close();
    request = new AbortController();
    try {
      const url = `${field.dataset.suggest}?${new URLSearchParams({ q: text })}`;
      const response = await fetch(url, { signal: request.signal });
      if (document.activeElement === field) show((await response.json()).people);
    } catch {
      // Without a connection, the name can still be typed in full.
    }
  }

  function choose(item) {
    const { start, end } = typed();
    const isLastLine = field.tagName === "TEXTAREA" && end === field.value.length;
    field.setRangeText(item.dataset.label + (isLastLine ? "\n" : ""), start, end, "end");
    close();
  }

  field.addEventListener("input", (event) => {
    clearTimeout(timer);
    request?.abort();
    activate(-1);
    if (event.inputType === "insertFromPaste" || !typed().text) close();
    else timer = setTimeout(ask, WAIT);
  });
  field.addEventListener("keydown", (event) => {
    if (list.hidden || event.isComposing) return;
    const count = list.children.length;
    if (event.key === "ArrowDown") activate((active + 1) % count);
    else if (event.key === "ArrowUp" && active >= 0) activate(active - 1);
    else if (event.key === "Enter" && active >= 0) choose(list.children[active]);
    else if (event.key === "Escape") close();
    else return /^(Arrow|Page|Tab)/.test(event.key) ? close() : undefined;
    event.preventDefault();
  });
  // Closing moves the form's buttons, so it waits until a click on one of them has landed.
  document.addEventListener("click", (event) => list.contains(event.target) || close());
  list.addEventListener("mousedown", (event) => event.preventDefault()); // keeps the focus
  list.addEventListener("click", (event) => {
    const item = event.target.closest("li");
    if (item) choose(item);
  });
}

document.querySelectorAll("[data-suggest]").forEach(suggest);

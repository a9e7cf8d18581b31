// Replaces part of the page, keeping the focus, open sections and anything typed.

const FIELDS = "input:not([type=hidden]), select, textarea";

// A key that identifies an element from one redraw to the next.
function identity(element) {
  const holder = element.closest("summary")?.parentElement ?? element;
  const form = holder.form ?? holder.querySelector("form");
  const choice = element.matches("button, [type=checkbox], [type=radio]") ? element.value : "";
  const names = ["name", "href"].map((attribute) => element.getAttribute(attribute));
  return JSON.stringify([element.tagName, holder.id, form?.getAttribute("action"), choice, ...names]);
}

function counterpart(element, old, fresh) {
  const wanted = identity(element);
  const alike = (root) => [...root.querySelectorAll(element.tagName)].filter((one) => identity(one) === wanted);
  const label = (one) => (one.querySelector("summary") ?? one).textContent;
  const [before, after] = [alike(old), alike(fresh)];
  if (before.length === after.length) return after[before.indexOf(element)];
  return after.find((one) => label(one) === label(element));
}

function isEdited(field) {
  if (field.options) {
    const usual = [...field.options].map((option) => option.defaultSelected).lastIndexOf(true);
    return field.selectedIndex !== Math.max(usual, 0);
  }
  return field.checked !== field.defaultChecked || (!field.matches("[type=checkbox], [type=radio]") && field.value !== field.defaultValue);
}

function keepEdit(field, replacement) {
  if (field.files) replacement.files = field.files;
  else replacement.value = field.value;
  if (field.checked !== undefined) replacement.checked = field.checked;
  // Keep the revision that the edit began on, so that saving it still detects someone else's change.
  for (const hidden of field.form?.querySelectorAll("[type=hidden]:is([name=revision], [name=seen])") ?? []) {
    replacement.form?.querySelector(`[type=hidden][name=${hidden.name}]`)?.setAttribute("value", hidden.value);
  }
}

function copyAttributes(from, to) {
  for (const name of to.getAttributeNames()) if (!from.hasAttribute(name)) to.removeAttribute(name);
  for (const { name, value } of from.attributes) if (to.getAttribute(name) !== value) to.setAttribute(name, value);
}

function pathTo(element, root) {
  return element === root ? [] : [...pathTo(element.parentElement, root), element];
}

// Replaces everything except the elements along `path`. A field that stays in the DOM keeps its
// cursor and undo history, and a phone's keyboard stays open.
function replaceAround(old, fresh, [kept, ...path], [replacement, ...freshPath]) {
  copyAttributes(fresh, old);
  if (!kept) {
    if (!old.matches(FIELDS)) old.replaceChildren(...fresh.childNodes);
    return;
  }
  const nodes = [...fresh.childNodes];
  for (const node of [...old.childNodes]) if (node !== kept) node.remove();
  kept.before(...nodes.slice(0, nodes.indexOf(replacement)));
  kept.after(...nodes.slice(nodes.indexOf(replacement) + 1));
  replaceAround(kept, replacement, path, freshPath);
}

export function redraw(old, fresh) {
  const paired = (elements) => elements.map((one) => [one, counterpart(one, old, fresh)]).filter(([, found]) => found);
  const all = (selector) => [...old.querySelectorAll(selector)];
  for (const [section, replacement] of paired(all("details"))) replacement.open = section.open;
  for (const [field, replacement] of paired(all(FIELDS).filter(isEdited))) keepEdit(field, replacement);
  const scrolled = all(".scrolls").map((box) => box.scrollLeft);

  const [[focused, replacement] = []] = paired(all("*").filter((one) => one === document.activeElement));
  const [path, freshPath] = replacement ? [pathTo(focused, old), pathTo(replacement, fresh)] : [[], []];
  const tags = (elements) => elements.map((one) => one.tagName).join();
  if (tags(path) === tags(freshPath)) {
    replaceAround(old, fresh, path, freshPath);
  } else {
    const { selectionStart, selectionEnd } = focused;
    replaceAround(old, fresh, [], []);
    replacement.focus({ preventScroll: true });
    if (Number.isInteger(selectionStart)) replacement.setSelectionRange(selectionStart, selectionEnd);
  }
  all(".scrolls").forEach((box, index) => (box.scrollLeft = scrolled[index] ?? 0));
}

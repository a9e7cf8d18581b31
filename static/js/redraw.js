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
    const usual = [...field.options].findLastIndex((option) => option.defaultSelected);
    return field.selectedIndex !== Math.max(usual, 0);
  }
  return field.checked !== field.defaultChecked || (!field.matches("[type=checkbox], [type=radio]") && field.value !== field.defaultValue);
}

function keepEdit(field, twin) {
  if (field.files) twin.files = field.files;
  else twin.value = field.value;
  if (field.checked !== undefined) twin.checked = field.checked;
  // The edit was begun on the old revision, so saving it must still notice someone else's change.
  for (const hidden of field.form?.querySelectorAll("[type=hidden]:is([name=revision], [name=seen])") ?? []) {
    twin.form?.querySelector(`[type=hidden][name=${hidden.name}]`)?.setAttribute("value", hidden.value);
  }
}

function copyAttributes(from, to) {
  for (const name of to.getAttributeNames()) if (!from.hasAttribute(name)) to.removeAttribute(name);
  for (const { name, value } of from.attributes) if (to.getAttribute(name) !== value) to.setAttribute(name, value);
}

function pathTo(element, root) {
  return element === root ? [] : [...pathTo(element.parentElement, root), element];
}

// Replaces all but the elements along `path`. A field that never leaves the page keeps its
// cursor, its undo history and a phone's keyboard.
function replaceAround(old, fresh, [kept, ...path], [twin, ...twins]) {
  copyAttributes(fresh, old);
  if (!kept) {
    if (!old.matches(FIELDS)) old.replaceChildren(...fresh.childNodes);
    return;
  }
  const nodes = [...fresh.childNodes];
  for (const node of [...old.childNodes]) if (node !== kept) node.remove();
  kept.before(...nodes.slice(0, nodes.indexOf(twin)));
  kept.after(...nodes.slice(nodes.indexOf(twin) + 1));
  replaceAround(kept, twin, path, twins);
}

export function redraw(old, fresh) {
  const paired = (elements) => elements.map((one) => [one, counterpart(one, old, fresh)]).filter(([, twin]) => twin);
  const all = (selector) => [...old.querySelectorAll(selector)];
  for (const [section, twin] of paired(all("details"))) twin.open = section.open;
  for (const [field, twin] of paired(all(FIELDS).filter(isEdited))) keepEdit(field, twin);
  const scrolled = all(".scrolls").map((box) => box.scrollLeft);

  const [[focused, twin] = []] = paired(all("*").filter((one) => one === document.activeElement));
  const [path, twins] = twin ? [pathTo(focused, old), pathTo(twin, fresh)] : [[], []];
  const tags = (elements) => elements.map((one) => one.tagName).join();
  if (tags(path) === tags(twins)) {
    replaceAround(old, fresh, path, twins);
  } else {
    const { selectionStart, selectionEnd } = focused;
    replaceAround(old, fresh, [], []);
    twin.focus({ preventScroll: true });
    if (Number.isInteger(selectionStart)) twin.setSelectionRange(selectionStart, selectionEnd);
  }
  all(".scrolls").forEach((box, index) => (box.scrollLeft = scrolled[index] ?? 0));
}

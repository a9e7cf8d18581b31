// What has been entered in the grid and is not saved yet. It is kept in local storage, row by row.
//
// A draft has the row's `key`, `url`, `link`, `label`, `seating` and `revision` as they were when
// typing began, its `values` by field name or a `button`, and a `state`:
//   typed, pasted   still being entered, or waiting to be confirmed
//   queued, unsent  to be sent; "unsent" after a try has failed
//   refused         the server has answered with its `problem`
// `tried` says that the server may have an earlier version of it.

const KEPT_FOR = 14 * 24 * 3600 * 1000;
const prefix = `flockmaster-grid-${document.getElementById("grid").dataset.event}-`;

export const drafts = new Map();
const stored = new Map(); // the text that this tab last read or wrote for each row

export const isWaiting = (draft) => draft?.state === "queued" || draft?.state === "unsent";

export function keep(draft) {
  drafts.set(draft.key, draft);
  stored.set(draft.key, JSON.stringify({ ...draft, at: Date.now() }));
  try {
    localStorage.setItem(prefix + draft.key, stored.get(draft.key));
  } catch {
    // Without local storage it lasts as long as the page, which warns before it is left.
  }
}

export function forget(key) {
  drafts.delete(key);
  try {
    // Another tab may have stored something else for this row since.
    if (localStorage.getItem(prefix + key) === stored.get(key)) localStorage.removeItem(prefix + key);
  } catch {
    // Nothing was stored.
  }
}

function read(name) {
  const text = localStorage.getItem(name);
  let draft = null;
  try {
    draft = JSON.parse(text);
  } catch {
    // It is removed below.
  }
  if (!draft?.values || !(Date.now() - draft.at < KEPT_FOR)) return localStorage.removeItem(name);
  drafts.set(draft.key, draft);
  stored.set(draft.key, text);
}

try {
  Object.keys(localStorage).filter((name) => name.startsWith(prefix)).forEach(read);
} catch {
  // Local storage is switched off.
}

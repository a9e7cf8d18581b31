// Remembers who holds this phone, and marks their rows in public lists. Pages are shared between
// visitors, so the site cannot do that itself.

const FOLLOWED = "flockmaster-followed"; // the people whose own pages this phone has opened
const CHOSEN = "flockmaster-chosen-"; // by olympiad, the person chosen in "Where do I sit?"

export function stored(key) {
  try {
    return localStorage.getItem(key) ?? "";
  } catch {
    return "";
  }
}

export function store(key, value) {
  try {
    if (value) localStorage.setItem(key, value);
    else localStorage.removeItem(key);
  } catch {
    // Without local storage, nothing is remembered.
  }
}

export function rememberFollowed(people) {
  store(FOLLOWED, people);
  mark();
}

const chosenKey = CHOSEN + document.body.dataset.olympiad;

function mark() {
  const people = `${stored(FOLLOWED)} ${stored(chosenKey)}`.split(" ").filter(Boolean);
  for (const row of document.querySelectorAll("[data-people]")) {
    const isOwn = row.dataset.people.split(" ").some((one) => people.includes(one));
    row.classList.toggle("own-row", isOwn);
    if (isOwn) row.setAttribute("aria-current", "true");
  }
  const link = document.getElementById("my-page-link");
  if (link) link.hidden = !stored(FOLLOWED);
  link?.parentElement.classList.toggle("crowded", !link.hidden && Boolean(link.nextElementSibling));
}

const finder = document.querySelector("[data-finder]");
if (finder) {
  const query = new URLSearchParams(location.search);
  if (finder.dataset.finder) store(chosenKey, finder.dataset.finder);
  else if (query.has("anyone") || query.get("person") === stored(chosenKey)) store(chosenKey, "");
  else if (!location.search && stored(chosenKey)) location.replace(`?person=${stored(chosenKey)}`);
}

document.addEventListener("live:redrawn", mark);
mark();

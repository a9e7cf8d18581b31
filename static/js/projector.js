// Cycles through what the server sends, cut into pages that fit this screen.
// News redraws the page that is showing; only the timer and the keys turn it.
import { hearDateHeader, hearTime, tick } from "./clock.js";

const ASK_EVERY_MS = 1000;
const PATIENCE_MS = 5000;
const COLUMN_WIDTH = { seatings: 8.5, standings: 10 }; // in heights of a row

const screen = document.getElementById("screen");
const words = screen.dataset;
const shows = words.show.split(" ");
const byId = (id) => document.getElementById(id);

let events = [];
let seen = "nothing";
let barred = false;
let slides = [];
let at = 0;
let timer;

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children.map((child) => child ?? ""));
  return made;
}

function seatingRow(row, roomy) {
  const against = roomy && row.opponents.length ? `${words.against} ${row.opponents.join(", ")}` : "";
  const table = row.note ? element("small", "figure", row.note) : element("b", "figure", row.table);
  return element("li", "", element("span", "name", row.name), element("small", "aside", against), table);
}

function standingRow(row, roomy) {
  return element(
    "li",
    "",
    element("span", "rank", row.rank),
    element("span", "name", row.name),
    element("small", "aside", roomy ? row.club : ""),
    element("b", "figure", row.shown),
  );
}

function measure() {
  const probe = screen.appendChild(element("ol", "", element("li", "")));
  const rowHeight = probe.firstChild.getBoundingClientRect().height || 1;
  probe.remove();
  return {
    rows: Math.max(1, Math.floor(screen.clientHeight / rowHeight)),
    width: screen.clientWidth / rowHeight,
  };
}

function chunks(list, size) {
  const count = Math.ceil(list.length / size);
  return Array.from({ length: count }, (_, index) => list.slice(index * size, (index + 1) * size));
}

function listSlides(event, kind, title, drawRow, room) {
  const across = Math.max(1, Math.floor(room.width / COLUMN_WIDTH[kind]));
  const pages = chunks(event[kind], room.rows * across);
  const wide = event[kind].length <= room.rows;
  return pages.map((rows, page) => ({
    event,
    kind,
    page,
    title,
    draw() {
      const columns = chunks(rows, room.rows);
      while (pages.length > 1 && columns.length < across) columns.push([]);
      return columns.map((column) => element("ol", "", ...column.map((row) => drawRow(row, wide))));
    },
  }));
}

function clockSlide(event) {
  function draw() {
    const clock = element("p", "alone countdown");
    Object.assign(clock.dataset, { ends: Date.parse(event.ends_at) / 1000, left: "{time}", up: words.up });
    return [clock];
  }
  return { event, kind: "clock", page: 0, title: words.clock, draw };
}

function layOut() {
  const room = measure();
  const before = slides[at];
  slides = events
    .flatMap((event) => [
      ...listSlides(event, "seatings", words.seatings, seatingRow, room),
      ...listSlides(event, "standings", event.standings_title, standingRow, room),
      ...(event.ends_at ? [clockSlide(event)] : []),
    ])
    .filter((slide) => shows.includes(slide.kind));
  const same = slides.findLastIndex(
    ({ event, kind, page }) => event.id === before?.event.id && kind === before.kind && page <= before.page,
  );
  at = same >= 0 ? same : Math.max(0, Math.min(at, slides.length - 1));
  draw();
}

function draw() {
  const slide = slides[at];
  const corner = byId("corner-clock");
  document.querySelector("h1").textContent = slide ? slide.event.name : words.name;
  byId("subject").textContent = slide ? [slide.event.round, slide.title].filter(Boolean).join(" · ") : "";
  byId("count").textContent = slides.length > 1 ? `${at + 1} / ${slides.length}` : "";
  screen.dataset.kind = slide?.kind ?? "";
  const nothing = barred ? element("p", "alone barred", words.barred) : element("p", "alone", words.waiting);
  screen.replaceChildren(...(slide ? slide.draw() : [nothing]));
  corner.hidden = !slide?.event.ends_at || slide.kind === "clock";
  corner.dataset.ends = Date.parse(slide?.event.ends_at) / 1000 || 0;
  tick();
  shrinkLongNames();
}

function shrinkLongNames() {
  const long = [...screen.querySelectorAll(".name")].filter((name) => name.scrollWidth > name.clientWidth);
  for (const name of long) name.classList.add("long");
}

function turn(step) {
  at = slides.length ? (at + step + slides.length) % slides.length : 0;
  draw();
  wind();
}

function wind() {
  clearTimeout(timer);
  if (byId("held").hidden) timer = setTimeout(turn, words.seconds * 1000, 1);
}

function show(news, refused) {
  ({ events, seen } = news);
  barred = refused;
  layOut();
}

async function ask() {
  let lost = false;
  try {
    const signal = AbortSignal.timeout(PATIENCE_MS);
    const response = await fetch(location.href, { headers: { "X-Seen": seen }, cache: "no-store", signal });
    if (response.status === 404) {
      if (!barred) show({ events: [], seen: "nothing" }, true);
    } else if (!response.ok) {
      lost = true;
    } else if (response.status === 204) {
      hearDateHeader(response.headers.get("Date"));
    } else {
      const news = await response.json();
      hearTime(Math.floor(Date.parse(news.now) / 1000));
      show(news, false);
    }
  } catch {
    lost = true;
  }
  byId("lost").hidden = !lost;
  byId("home").hidden = lost;
  setTimeout(ask, ASK_EVERY_MS);
}

function fillScreen() {
  if (document.fullscreenElement) document.exitFullscreen();
  else document.documentElement.requestFullscreen();
}

// Browsers offer this only on a secure address, and let go whenever the tab is hidden.
function stayAwake() {
  if (!document.hidden) navigator.wakeLock?.request("screen").catch(() => {});
}

const KEYS = {
  ArrowRight: () => turn(1),
  PageDown: () => turn(1),
  ArrowLeft: () => turn(-1),
  PageUp: () => turn(-1),
  f: fillScreen,
  F: fillScreen,
  " ": () => {
    byId("held").hidden = !byId("held").hidden;
    wind();
  },
};

document.addEventListener("keydown", (event) => {
  if (!event.ctrlKey && !event.metaKey && !event.altKey) KEYS[event.key]?.();
});
document.addEventListener("dblclick", fillScreen);
document.addEventListener("visibilitychange", stayAwake);
window.addEventListener("resize", layOut);
stayAwake();
wind();
ask();

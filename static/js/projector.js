// Polls the server, splits its data into slides that fit this screen, and cycles through them.
// New data redraws the current slide. Only the timer and the keys move to another.
import { serverSeconds, syncFromDateHeader, tick } from "./clock.js";

const POLL_EVERY_MS = 1000;
const TIMEOUT_MS = 8000;
const ANNOUNCEMENT_MS = 8000; // for each, when there are several
const LONG_ANNOUNCEMENT = 110; // characters
const MOST_OPPONENTS = 3; // more names would be cut off, so the table's number stands alone
const COLUMN_WIDTH = { seatings: 8.5, standings: 10 }; // in heights of a row

const screen = document.getElementById("screen");
const config = screen.dataset;
const shows = config.show.split(" ");
const byId = (id) => document.getElementById(id);

let events = [];
let announcements = [];
let seen = "nothing";
// It shows the public view, so it asks as a visitor, unless the olympiad is private. That leaves the
// officials' threads to the desk.
let credentials = "public" in config ? "omit" : "same-origin";
let denied = false;
let slides = [];
let current = 0;
let timer;

function element(tag, className, ...children) {
  const node = document.createElement(tag);
  node.className = className;
  node.append(...children.map((child) => child ?? ""));
  return node;
}

function seatingRow(row, wide) {
  const named = wide && row.opponents.length && row.opponents.length <= MOST_OPPONENTS;
  const against = named ? `${config.against} ${row.opponents.join(", ")}` : "";
  const table = row.note ? element("small", "figure", row.note) : element("b", "figure", row.table);
  const seat = row.seat && element("small", "figure", config.seat.replace("{number}", row.seat));
  return element("li", "", element("span", "name", row.name), element("small", "aside", against), table, seat);
}

function standingRow(row, wide) {
  return element(
    "li",
    "",
    element("span", "rank", row.rank),
    element("span", "name", row.name),
    element("small", "aside", wide ? row.club : ""),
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

// Each pool has a column of its own under its name, or several if it is long.
function poolSlides(event, room) {
  const pools = new Map();
  for (const row of event.standings) pools.set(row.pool, [...(pools.get(row.pool) ?? []), row]);
  const columns = [...pools.values()].flatMap((rows) => chunks(rows, Math.max(1, room.rows - 1)));
  const across = Math.max(1, Math.floor(room.width / COLUMN_WIDTH.standings));
  const drawColumn = (rows) =>
    element("ol", "", element("li", "pool", rows[0].pool), ...rows.map((row) => standingRow(row, false)));
  return chunks(columns, Math.ceil(columns.length / Math.ceil(columns.length / across))).map((some, page) => ({
    event,
    kind: "standings",
    page,
    title: event.standings_title,
    draw: () => some.map(drawColumn),
  }));
}

function clockSlide(event) {
  function draw() {
    const clock = element("p", "alone countdown");
    Object.assign(clock.dataset, { ends: Date.parse(event.ends_at) / 1000, left: "{time}", up: config.up });
    return [clock];
  }
  return { event, kind: "clock", page: 0, title: config.clock, draw };
}

function layOut() {
  const room = measure();
  const before = slides[current];
  slides = events
    .flatMap((event) => [
      ...(event.seatings_title ? listSlides(event, "seatings", event.seatings_title, seatingRow, room) : []),
      ...(event.standings[0]?.pool
        ? poolSlides(event, room)
        : listSlides(event, "standings", event.standings_title, standingRow, room)),
      ...(event.ends_at ? [clockSlide(event)] : []),
    ])
    .filter((slide) => shows.includes(slide.kind));
  const same = slides
    .map(({ event, kind, page }) => event.id === before?.event.id && kind === before.kind && page <= before.page)
    .lastIndexOf(true);
  current = same >= 0 ? same : Math.max(0, Math.min(current, slides.length - 1));
  draw();
}

function draw() {
  const slide = slides[current];
  const corner = byId("corner-clock");
  document.querySelector("h1").textContent = slide ? slide.event.name : config.name;
  byId("subject").textContent = slide ? [slide.event.round, slide.title].filter(Boolean).join(" · ") : "";
  byId("count").textContent = slides.length > 1 ? `${current + 1} / ${slides.length}` : "";
  screen.dataset.kind = slide?.kind ?? "";
  const nothing = denied ? element("p", "alone denied", config.denied) : element("p", "alone", config.waiting);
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
  current = slides.length ? (current + step + slides.length) % slides.length : 0;
  draw();
  restartTimer();
}

function restartTimer() {
  clearTimeout(timer);
  if (byId("paused").hidden) timer = setTimeout(turn, config.seconds * 1000, 1);
}

// Returns whether the strip has appeared or gone, which changes the room for the lists.
function drawAnnouncement() {
  const strip = byId("announcement");
  const showing = announcements.filter((one) => !one.ends_at || Date.parse(one.ends_at) / 1000 > serverSeconds());
  const one = showing[Math.floor(performance.now() / ANNOUNCEMENT_MS) % showing.length];
  const text = one ? [one.event_name, one.text].filter(Boolean).join(": ") : "";
  if (strip.textContent !== text) strip.textContent = text;
  strip.classList.toggle("long", text.length > LONG_ANNOUNCEMENT);
  const wasHidden = strip.hidden;
  strip.hidden = !one;
  return wasHidden !== strip.hidden;
}

function show(data, refused) {
  ({ events, announcements = [], seen } = data);
  denied = refused;
  drawAnnouncement();
  layOut();
}

async function ask() {
  const controller = new AbortController();
  const timeout = setTimeout(() => controller.abort(), TIMEOUT_MS);
  try {
    const options = { headers: { "X-Seen": seen }, cache: "no-store", credentials, signal: controller.signal };
    const response = await fetch(location.href, options);
    return { response, data: response.status === 200 ? await response.json() : null };
  } finally {
    clearTimeout(timeout);
  }
}

// Returns how long the site wants it to wait.
async function update() {
  const { response, data } = await ask();
  if (credentials === "omit" && response.status >= 400 && response.status < 500) {
    credentials = "same-origin";
    return update();
  }
  syncFromDateHeader(response.headers.get("Date"));
  if (data) show(data, false);
  else if (response.status === 404 && !denied) show({ events: [], seen: "nothing" }, true);
  showLost(!response.ok && response.status !== 404);
  return 1000 * Number(response.headers.get("Retry-After"));
}

function showLost(lost) {
  byId("lost").hidden = !lost;
  byId("home").hidden = lost;
}

async function poll() {
  const wait = document.hidden ? 0 : await update().catch(() => showLost(true));
  setTimeout(poll, wait || POLL_EVERY_MS);
}

function toggleFullScreen() {
  const root = document.documentElement;
  const full = document.fullscreenElement ?? document.webkitFullscreenElement;
  if (full) (document.exitFullscreen ?? document.webkitExitFullscreen)?.call(document);
  else (root.requestFullscreen ?? root.webkitRequestFullscreen)?.call(root);
}

// A wake lock needs HTTPS or localhost, and is released whenever the tab is hidden.
function stayAwake() {
  if (!document.hidden) navigator.wakeLock?.request("screen").catch(() => {});
}

const KEYS = {
  ArrowRight: () => turn(1),
  PageDown: () => turn(1),
  ArrowLeft: () => turn(-1),
  PageUp: () => turn(-1),
  f: toggleFullScreen,
  F: toggleFullScreen,
  " ": () => {
    byId("paused").hidden = !byId("paused").hidden;
    restartTimer();
  },
};

document.addEventListener("keydown", (event) => {
  if (!event.ctrlKey && !event.metaKey && !event.altKey) KEYS[event.key]?.();
});
document.addEventListener("dblclick", toggleFullScreen);
document.addEventListener("visibilitychange", stayAwake);
window.addEventListener("resize", layOut);
setInterval(() => drawAnnouncement() && layOut(), 1000);
stayAwake();
restartTimer();
poll();

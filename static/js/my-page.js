// A person's own page: it sounds and vibrates at news, and keeps its results current.
import { rememberFollowed, store, stored } from "./chosen.js";

const SOUND = "flockmaster-sound";
const RESULTS_EVERY_MS = 15000;
const LARGE_RESULTS_EVERY_MS = 300000;
const LARGE_WAIT_MS = 30000; // and up to twice that, after the top of the page has changed
const CHIME = [660, 880, 1320]; // Hz
const NOTE_SECONDS = 0.22;
const VIBRATION_MS = [300, 120, 300, 120, 600];

const followed = document.querySelector("[data-followed]");
if (followed) rememberFollowed(followed.dataset.followed);

// Sound

const sound = document.getElementById("sound");
let audio = null; // a browser allows sound only once the page has been touched

const isWanted = () => stored(SOUND) !== "off";

function setSound(on) {
  if (on) audio ??= new (window.AudioContext ?? window.webkitAudioContext)();
  if (on) audio.resume();
  sound.querySelector("button").setAttribute("aria-pressed", on);
  sound.querySelector("[data-when-on]").hidden = !on;
  sound.querySelector("[data-when-off]").hidden = on;
}

const isOn = () => sound?.querySelector("button").getAttribute("aria-pressed") === "true";

function chime() {
  if (!isOn()) return;
  navigator.vibrate?.(VIBRATION_MS);
  audio.resume();
  for (const [index, pitch] of CHIME.entries()) {
    const [note, volume] = [audio.createOscillator(), audio.createGain()];
    const starts = audio.currentTime + index * NOTE_SECONDS;
    note.frequency.value = pitch;
    volume.gain.setValueAtTime(0.4, starts);
    volume.gain.exponentialRampToValueAtTime(0.01, starts + 2 * NOTE_SECONDS);
    note.connect(volume).connect(audio.destination);
    note.start(starts);
    note.stop(starts + 2 * NOTE_SECONDS);
  }
}

if (sound) {
  sound.hidden = false;
  document.addEventListener("click", ({ target }) => {
    if (!target.closest("#sound button")) return isWanted() && setSound(true);
    setSound(!isOn());
    chime();
    store(SOUND, isOn() ? "on" : "off");
  });
}

const calls = () => [...document.querySelectorAll("[data-call]")].map((one) => one.dataset.call);
const known = new Set(calls());

document.addEventListener("live:redrawn", () => {
  const news = calls().filter((call) => !known.has(call));
  for (const call of news) known.add(call);
  if (news.length) chime();
});

// Results. In a large olympiad they are slow, so they are fetched only when they are in view, and
// not at the moment when a round is published and every phone asks for its table.

const results = document.getElementById("results");
if (results) {
  const isLarge = "large" in results.dataset;
  let [inView, dueAt] = [!isLarge, isLarge ? 0 : RESULTS_EVERY_MS];
  const refreshIfDue = () => {
    if (!inView || document.hidden || performance.now() < dueAt) return;
    dueAt = performance.now() + (isLarge ? LARGE_RESULTS_EVERY_MS : RESULTS_EVERY_MS);
    window.htmx.trigger(results, "refresh");
  };
  document.addEventListener("live:redrawn", () => {
    dueAt = Math.min(dueAt, performance.now() + (isLarge ? LARGE_WAIT_MS * (1 + Math.random()) : 0));
    refreshIfDue();
  });
  setInterval(refreshIfDue, 500);
  if (isLarge) new IntersectionObserver((seen) => (inView = seen.pop().isIntersecting)).observe(results);
}

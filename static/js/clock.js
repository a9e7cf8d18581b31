// Counts down the rounds' clocks by the server's time, since a device's own time may be wrong.

// Seconds to add to this device's time.
let offset = null;

function syncTime(seconds) {
  // The server sends whole seconds, so its time is half a second later on average.
  const measured = seconds + 0.5 - Date.now() / 1000;
  if (Number.isNaN(measured)) return;
  // Small differences come from rounding and the network, and would make the clock stutter.
  if (offset === null || Math.abs(measured - offset) > 2) offset = measured;
}

export function syncFromDateHeader(header) {
  syncTime(Date.parse(header) / 1000);
}

export const serverSeconds = () => Date.now() / 1000 + offset;

function formatTime(seconds) {
  const two = (number) => String(Math.floor(number) % 60).padStart(2, "0");
  const hours = Math.floor(seconds / 3600);
  return `${hours ? `${hours}:${two(seconds / 60)}` : Math.floor(seconds / 60)}:${two(seconds)}`;
}

export function tick() {
  for (const clock of document.querySelectorAll("[data-ends]")) {
    // Only until a response gives the time, since a poll may bring a page that was rendered earlier.
    if (offset === null && clock.dataset.now) syncTime(Number(clock.dataset.now));
    const left = Math.ceil(clock.dataset.ends - serverSeconds());
    const text = left > 0 ? clock.dataset.left.replace("{time}", formatTime(left)) : clock.dataset.up;
    if (clock.textContent !== text) clock.textContent = text;
    clock.classList.toggle("up", left <= 0);
  }
}

// Sync on every response, in case the device's clock has been changed.
document.addEventListener("htmx:afterRequest", (event) => {
  syncFromDateHeader(event.detail.xhr.getResponseHeader("Date"));
  tick();
});
setInterval(tick, 250);
tick();

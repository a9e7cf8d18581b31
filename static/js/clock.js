// Counts rounds down by the server's time, since a phone's or a projector's own may be wrong.

// Seconds to add to this device's time. The server tells whole seconds, hence the half.
let offset = null;

export function hearTime(serverSeconds) {
  const heard = serverSeconds + 0.5 - Date.now() / 1000;
  if (Number.isNaN(heard)) return;
  // Small differences are only rounding and a slow network, and would make the clock stutter.
  if (offset === null || Math.abs(heard - offset) > 2) offset = heard;
}

export function hearDateHeader(header) {
  hearTime(Date.parse(header) / 1000);
}

function written(seconds) {
  const two = (number) => String(Math.floor(number) % 60).padStart(2, "0");
  const hours = Math.floor(seconds / 3600);
  return `${hours ? `${hours}:${two(seconds / 60)}` : Math.floor(seconds / 60)}:${two(seconds)}`;
}

export function tick() {
  for (const clock of document.querySelectorAll("[data-ends]")) {
    if (clock.dataset.now) hearTime(Number(clock.dataset.now));
    delete clock.dataset.now;
    const left = Math.ceil(clock.dataset.ends - Date.now() / 1000 - offset);
    const text = left > 0 ? clock.dataset.left.replace("{time}", written(left)) : clock.dataset.up;
    if (clock.textContent !== text) clock.textContent = text;
    clock.classList.toggle("up", left <= 0);
  }
}

// Every answer tells the time, so a device whose clock is reset is soon right again.
document.addEventListener("htmx:afterRequest", (event) => {
  hearDateHeader(event.detail.xhr.getResponseHeader("Date"));
  tick();
});
setInterval(tick, 250);
tick();

// Names the ticked events beside the form's button, since the event finder may hide them.
"use strict";

for (const output of document.querySelectorAll("output[data-ticked]")) {
  const show = () => {
    const names = [...output.form.querySelectorAll("[data-event] :checked + label b")].map((name) => name.textContent);
    output.textContent = names.length ? `${output.dataset.ticked} ${names.length} · ${names.join(", ")}` : "";
  };
  output.form.addEventListener("change", show);
  window.addEventListener("pageshow", show); // after Back, the browser restores the ticks
  show();
}

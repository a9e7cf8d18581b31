// Keeps what the form will send in sight: the ticked events, which the finder may hide, and partners.
"use strict";

for (const output of document.querySelectorAll("output[data-ticked]")) {
  const show = () => {
    const names = [...output.form.querySelectorAll("[data-event] :checked + label b")].map((name) => name.textContent);
    output.textContent = names.length ? `${output.dataset.ticked} ${names.length} · ${names.join(", ")}` : "";
    for (const partner of output.form.querySelectorAll("[data-event] details input")) {
      if (partner.value) partner.closest("details").open = true;
    }
  };
  output.form.addEventListener("change", show);
  window.addEventListener("pageshow", () => setTimeout(show)); // after Back, the browser restores the fields
  show();
}

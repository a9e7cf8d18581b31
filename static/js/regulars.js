// The list of regulars: ticks last time's players at once, and counts the ticks.

const [button, output] = ["tick-last", "ticked"].map((id) => document.getElementById(id));

function count() {
  const ticked = document.querySelectorAll("[name=participants]:checked").length;
  if (output) output.textContent = ticked ? `${output.dataset.text} ${ticked}` : "";
}

if (button) button.hidden = !document.querySelector("[data-came]");
button?.addEventListener("click", () => {
  for (const box of document.querySelectorAll("[data-came]")) box.checked = true;
  count();
});
document.addEventListener("change", count);
window.addEventListener("pageshow", () => setTimeout(count)); // after Back, the browser restores the ticks

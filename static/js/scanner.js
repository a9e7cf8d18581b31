// A USB scanner types a badge's address and then Enter. Its keys are read by their places on a US
// keyboard, so that layouts such as Russian or Dvorak do not matter.

const BADGE = /[BCDEFGHJKNRTUV]{24} ?$/;
let keys = "";

// While capturing, so that every other listener finds the latest key here.
document.addEventListener(
  "keydown",
  ({ key, code }) => {
    if (key?.length === 1) keys = (keys + (code.startsWith("Key") ? code.slice(3) : " ")).slice(-25);
    else if (key === "Backspace" || key === "Delete") keys = "";
  },
  true,
);
document.addEventListener("pointerdown", () => (keys = ""));

export const endsScan = (event) => event.key === "Enter" && BADGE.test(keys);

export function takeKeys() {
  const taken = keys;
  keys = "";
  return taken;
}

export function removeScanFrom(field) {
  if (["text", "search", "textarea"].includes(field.type)) field.value = field.value.replace(/https?\S*$/i, "");
}

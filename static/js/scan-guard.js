// A USB scanner ends with Enter, which would send whichever form has the focus.

const BADGE_KEYS = /[BCDEFGHJKNRTUV]{24} ?$/;
const notice = document.getElementById("stray-scan");
let keys = ""; // by their places on the keyboard, so that its layout does not matter

document.addEventListener("keydown", (event) => {
  const { target, key, code } = event;
  if (key?.length === 1) keys = (keys + (code.startsWith("Key") ? code.slice(3) : " ")).slice(-25);
  if (key !== "Enter" || !BADGE_KEYS.test(keys)) return;
  event.preventDefault();
  if (target.type === "text") target.value = target.value.replace(/https?\S*$/i, "");
  notice.hidden = false;
  notice.scrollIntoView({ block: "nearest" });
});

document.addEventListener("pointerdown", () => (keys = ""));

// Helpers for building elements and messages. User input is inserted as text, never as HTML.

const SVG = "http://www.w3.org/2000/svg";

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

export const html = (tag, attributes = {}, ...children) =>
  filled(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS(SVG, tag), attributes, children);

export function button(label, onPress, attributes = {}) {
  const element = html("button", { type: "button", ...attributes }, ...[label].flat());
  element.addEventListener("click", onPress);
  return element;
}

// The translated text of the element with this `data-word`, with its {placeholders} filled in.
export function say(word, values = {}) {
  const sentence = document.querySelector(`[data-word="${word}"]`).textContent;
  return sentence.replace(/\{(\w+)\}/g, (_, place) => values[place]);
}

// Redraw, and keep the focus on the same element or hex. If that has gone, focus `fallback`.
export function keepingFocus(redraw, fallback) {
  const before = document.activeElement;
  redraw();
  if (before.isConnected) return;
  const same = before.dataset.hex && document.querySelector(`[data-hex="${before.dataset.hex}"][tabindex]`);
  (same || fallback).focus({ preventScroll: true });
}

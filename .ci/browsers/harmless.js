// What the oldest supported browser lacks and pages work without, each with what happens there instead.

export const HARMLESS = {
  "@page": "Paper has the margins that are chosen in the print dialog.",
  "accent-color": "Tick boxes and progress bars have the system's colour.",
  autofocus: "An iPhone waits for a tap before it opens its keyboard.",
  "cursor: default": "An iPhone has no pointer.",
  "cursor: pointer": "An iPhone has no pointer.",
  "gap in a flex container": "Only 14.0 lacks it. site.css gives margins to the items that would touch.",
  "text-wrap": "Lines are filled in order, instead of evenly.",
};

export const HARMLESS_IN_FILE = {
  "htmx-2.min.js": {
    ".changed": "A key of htmx's own triggers.",
    ".from": "A key of htmx's own triggers.",
    ".queue": "A key of htmx's own triggers.",
    ".transition": "A key of htmx's own swaps.",
    ".moveBefore()": "Called only on elements that were put aside after a test for it.",
  },
};

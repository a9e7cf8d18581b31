// Finds the elements, attributes and types of input in a template that the oldest supported browser lacks.
// The content security policy allows no script or style in a page, so there is none to check.
import { child, data, isMissing } from "./support.js";

const { elements, global_attributes: globalAttributes } = data.html;

export function checkTemplate(text) {
  const html = text.replace(/\{%.*?%\}|\{\{.*?\}\}|\{#.*?#\}/g, " ");
  const found = [];
  for (const { 1: tag, 2: attributes, index } of html.matchAll(/<([a-z][a-z\d]*)((?:"[^"]*"|'[^']*'|[^>"'])*)>/g)) {
    const line = html.slice(0, index).split("\n").length;
    const element = child(elements, tag);
    if (isMissing(element)) found.push({ line, feature: `<${tag}>` });
    for (const [, name, value] of attributes.matchAll(/([\w-]+)(?:="([^"]*)"|='[^']*')?/g)) {
      const type = name === "type" && child(element, `type_${value}`);
      if (isMissing(type)) found.push({ line, feature: `type="${value}"` });
      if (isMissing(child(element, name) ?? child(globalAttributes, name))) found.push({ line, feature: name });
    }
  }
  return found;
}

// Finds what the oldest supported browser lacks in a style sheet, unless the sheet allows for that:
// by an earlier declaration of the same property, by a prefixed one, or by a matching @supports.
import { find, parse, walk } from "css-tree";
import { allMissing, child, data, isMissing, isSupported, membersOf } from "./support.js";

const { properties, selectors, types, "at-rules": atRules } = data.css;
const FUNCTIONS = membersOf([types, types.color, types.image, types.gradient, types["basic-shape"]]);
const UNIT_FAMILIES = {
  container_query_length_units: /^cq/,
  viewport_percentage_units_dynamic: /^dv/,
  viewport_percentage_units_large: /^lv/,
  viewport_percentage_units_small: /^sv/,
};

function unit(name) {
  const family = Object.keys(UNIT_FAMILIES).find((key) => UNIT_FAMILIES[key].test(name));
  return child(types.length, family ?? name);
}

function missingInValue({ property, value }) {
  const known = child(properties, property);
  const found = [];
  walk(value, ({ type, name, ...node }) => {
    if (type === "Dimension" && isMissing(unit(node.unit.toLowerCase()))) found.push(node.unit);
    if (type === "Function" && allMissing(FUNCTIONS.get(name))) found.push(`${name}()`);
    if (type === "Identifier" && isMissing(child(known, name))) found.push(`${property}: ${name}`);
    if (type === "Operator" && property === "content" && node.value === "/" && isMissing(known.alt_text)) {
      found.push("content with alternative text");
    }
  });
  return found;
}

function missingInDeclaration(declaration, siblings) {
  const { property, value } = declaration;
  const known = child(properties, property);
  const has = (name) => siblings.find((one) => one.property === name);
  const prefixed = known && has(`-webkit-${property}`) && isSupported(known, "-webkit-");
  if (!property.startsWith("-") && !prefixed && !(known && isSupported(known))) return [property];
  const isFlex = has("display") && find(has("display").value, ({ name }) => /flex$/.test(name));
  if (isFlex && isMissing(known?.flex_context)) return [`${property} in a flex container`];
  // A browser accepts a variable, or any value with var(), unread. It then never falls back.
  const unread = property.startsWith("--") || find(value, ({ name }) => name === "var");
  const fallsBack = !unread && siblings.length && has(property) !== declaration;
  return fallsBack ? [] : missingInValue(declaration);
}

function missingIn(node, { block, atrule, rule }) {
  switch (node.type) {
    case "Declaration":
      if (atrule && !rule && block === atrule.block) return []; // a descriptor, as in @page
      return missingInDeclaration(node, block?.children.toArray().includes(node) ? block.children.toArray() : []);
    case "PseudoClassSelector":
    case "PseudoElementSelector":
      return isMissing(child(selectors, node.name)) ? [`:${node.name}`] : [];
    case "Atrule":
      return isMissing(child(atRules, node.name)) ? [`@${node.name}`] : [];
    case "Feature":
      return isMissing(child(atRules.media, node.name)) ? [`@media (${node.name})`] : [];
    case "FeatureRange":
      return isMissing(atRules.media.range_syntax) ? ["a range in a media query"] : [];
    case "Rule":
      return rule && isMissing(selectors.nesting) ? ["nested rules"] : [];
    default:
      return [];
  }
}

export function checkStyles(text) {
  const found = [];
  const onParseError = (error) => found.push({ line: error.line, feature: `syntax (${error.message})` });
  const tested = []; // for each enclosing @supports, the features that it tests
  walk(parse(text, { positions: true, parseCustomProperty: true, onParseError }), {
    enter(node) {
      if (node.type === "Atrule" && node.name === "supports") tested.push([]);
      const features = missingIn(node, this);
      if (this.atrulePrelude && this.atrule.name === "supports") {
        if (!find(this.atrulePrelude, ({ name }) => name === "not" || name === "or")) tested.at(-1).push(...features);
        return;
      }
      for (const feature of features) {
        if (!tested.flat().includes(feature)) found.push({ line: node.loc.start.line, feature });
      }
    },
    leave(node) {
      if (node.type === "Atrule" && node.name === "supports") tested.pop();
    },
  });
  return found;
}

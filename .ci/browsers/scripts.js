// Finds the syntax, globals and members in a script that the oldest supported browser lacks.
// A script has no types, so a member of a variable is found only if every class with that member lacks it.
import { parse } from "acorn";
import { full, fullAncestor } from "acorn-walk";
import { allMissing, child, data, isMissing, membersOf } from "./support.js";

const ECMASCRIPT = 2021; // the last edition whose syntax Safari 14 reads, but for `newSyntax`
const GLOBALS = { ...data.api.Window, ...data.api, ...data.javascript.builtins };
const METHODS = membersOf([...Object.values(data.api), ...Object.values(data.javascript.builtins)]);
const PROPERTIES = membersOf(Object.values(data.api)); // the language's own members are nearly all methods
const INSTANCES = {
  crypto: "Crypto",
  document: "Document",
  history: "History",
  location: "Location",
  navigator: "Navigator",
  performance: "Performance",
};
const ITERATORS = ["entries", "keys", "values", "matchAll"];

// The script's own variables and keys, which may share a name with something of the browser's.
function ownNames(tree) {
  const [variables, keys, methods] = [new Set(), new Set(), new Set()];
  function declare(pattern) {
    if (!pattern) return;
    if (pattern.type === "Identifier") variables.add(pattern.name);
    else (pattern.elements ?? pattern.properties ?? [pattern.value ?? pattern.left ?? pattern.argument]).forEach(declare);
  }
  full(tree, (node) => {
    [node.id, node.local, node.param, ...(node.params ?? [])].forEach(declare);
    if (node.type === "ObjectExpression") for (const { key } of node.properties) keys.add(key?.name);
    if (node.method || node.type === "MethodDefinition") methods.add(node.key.name);
  });
  return { variables, keys, methods };
}

function newSyntax(node) {
  if (node.regex && /\(\?<[=!]/.test(node.regex.pattern)) return "regular expression lookbehind";
  if (node.type === "ExportAllDeclaration" && node.exported) return "export * as";
  return null;
}

function isIterator(node) {
  const { object, property } = node.callee ?? {};
  return ITERATORS.includes(property?.name) && object.name !== "Object";
}

function missingMember(node, isCalled, own) {
  const name = node.computed ? node.property.value : node.property.name;
  const owner = own.variables.has(node.object.name) ? undefined : node.object.name;
  if (["window", "globalThis", "self"].includes(owner)) return isMissing(child(GLOBALS, name)) && name;
  const known = child(GLOBALS, child(INSTANCES, owner) ?? owner);
  const exact = child(known, `${name}_static`) ?? child(known, name);
  if (exact) return isMissing(exact) && `${owner}.${name}`;
  if (isIterator(node.object) && isMissing(child(GLOBALS.Iterator, name))) return `Iterator.${name}`;
  if (isCalled) return !own.methods.has(name) && allMissing(METHODS.get(name)) && `.${name}()`;
  if (node.object.property?.name === "dataset" || own.keys.has(name)) return false;
  // Data from the server may have any key, so experimental properties are left out.
  const settled = PROPERTIES.get(name)?.filter((member) => !member.__compat.status?.experimental);
  return allMissing(PROPERTIES.get(name)) && settled.length > 0 && `.${name}`;
}

// The names that a condition asks for: `a.b`, `typeof b`, `"b" in a`, and combinations of them.
function namesTested(test) {
  if (!test) return [];
  if (test.type === "LogicalExpression") return [test.left, test.right].flatMap(namesTested);
  if (test.operator === "in") return [test.left.value];
  if (test.left?.operator === "typeof") return namesTested(test.left);
  if (test.operator === "typeof") return [(test.argument.property ?? test.argument).name];
  return test.type === "MemberExpression" ? [test.property.name] : [];
}

// Whether the script allows for its absence, as in `navigator.wakeLock?.request()` or `if (a.b) a.b()`.
function isGuarded(node, ancestors) {
  const parent = ancestors.at(-2);
  if (parent.operator === "typeof") return true;
  if (node.property && parent.optional && (parent.object ?? parent.callee) === node) return true;
  if (node.property && parent.type === "LogicalExpression" && parent.left === node) return true;
  return ancestors.some((outer, depth) => {
    const test = outer.operator === "&&" ? outer.left : outer.test;
    return ancestors[depth + 1] !== outer.alternate && namesTested(test).includes((node.property ?? node).name);
  });
}

export function checkScript(text) {
  let tree;
  try {
    tree = parse(text, { ecmaVersion: ECMASCRIPT, sourceType: "module", locations: true });
  } catch (error) {
    return [{ line: error.loc.line, feature: `syntax (${error.message})` }];
  }
  const own = ownNames(tree);
  const found = [];
  fullAncestor(tree, (node, _state, ancestors) => {
    let feature = newSyntax(node);
    if (node.type === "MemberExpression") feature = missingMember(node, ancestors.at(-2).callee === node, own);
    if (node.type === "Identifier" && !own.variables.has(node.name)) {
      feature = isMissing(child(GLOBALS, node.name)) && node.name;
    }
    if (feature && !isGuarded(node, ancestors)) found.push({ line: node.loc.end.line, feature });
  });
  return found;
}

// What the oldest supported browser has, according to MDN's browser-compat-data.
import { createRequire } from "node:module";

export const SAFARI = 14;
export const data = createRequire(import.meta.url)("@mdn/browser-compat-data");

const version = (text) => (typeof text === "string" ? parseFloat(text.replace("≤", "")) : NaN);

export function isSupported(feature, prefix) {
  const applies = (entry) =>
    entry.prefix === prefix &&
    !entry.alternative_name &&
    !entry.flags &&
    version(entry.version_added) <= SAFARI &&
    !(version(entry.version_removed) <= SAFARI);
  return ["safari", "safari_ios"].every((browser) => [feature.__compat.support[browser] ?? []].flat().some(applies));
}

export const child = (feature, name) => (feature && Object.hasOwn(feature, name) ? feature[name] : undefined);

// False for a name that the data does not know, which is then the project's own.
export const isMissing = (feature) => Boolean(feature?.__compat) && !isSupported(feature);

// The members of these features by name: "at" gives those of Array, String and TypedArray.
export function membersOf(features) {
  const members = new Map();
  for (const [name, member] of features.flatMap(Object.entries)) {
    if (member.__compat) members.set(name, [...(members.get(name) ?? []), member]);
  }
  return members;
}

export const allMissing = (features) => Boolean(features?.length) && features.every(isMissing);

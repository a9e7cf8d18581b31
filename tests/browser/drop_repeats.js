// Axe takes most of a minute on a page of thousands of elements. To shorten such a page, keep only
// the first two elements that have the same markup and the same kinds of ancestor.
() => {
  if (document.querySelectorAll("*").length < 2000) return;
  const STYLING = /^(class|role|type|style|tabindex|scope|lang|aria-(?!label|descr|controls).*)$/;
  const attribute = ({ name, value }) => ` ${name}=${STYLING.test(name) ? value : !value.trim()}`;
  const opening = (element) => element.tagName + [...element.attributes].map(attribute);
  const markup = (node) => {
    if (!node.tagName) return node.textContent.trim() && "text";
    return `${opening(node)}(${[...new Set([...node.childNodes].map(markup))].sort()})`;
  };
  const seen = new Map();
  const visit = (element, place) => {
    const key = `${place} ${markup(element)}`;
    seen.set(key, (seen.get(key) ?? 0) + 1);
    if (seen.get(key) > 2) element.remove();
    else for (const child of [...element.children]) visit(child, `${place} ${opening(element)}`);
  };
  visit(document.body, "");
}

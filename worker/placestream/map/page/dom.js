// Building the page's elements. Strings become text nodes, so nothing from a post is ever parsed as markup.

export const byId = (id) => document.getElementById(id);

export function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.filter(Boolean));
  return node;
}

/** Sets the text, and hides the node when there is none. An unchanged text is left alone, so it stays selected. */
export function show(node, text) {
  node.hidden = !text;
  if (text && node.textContent !== text) node.textContent = text;
}

/** Makes `nodes` the children of `parent`. Those already there stay attached, and keep their focus and selection. */
export function arrange(parent, nodes) {
  const wanted = new Set(nodes);
  for (const child of [...parent.children]) if (!wanted.has(child)) child.remove();
  nodes.forEach((node, index) => {
    if (parent.children[index] !== node) parent.insertBefore(node, parent.children[index] ?? null);
  });
}

/** Gives a function that turns items into things, making anew only those whose key it did not see the last time. */
export function recycler(keyOf, make, discard = () => {}) {
  let made = new Map();
  return (items) => {
    const next = new Map();
    const things = items.map((item) => {
      const key = keyOf(item);
      if (!next.has(key)) next.set(key, made.get(key) ?? make(item));
      return next.get(key);
    });
    for (const [key, thing] of made) if (!next.has(key)) discard(thing);
    made = next;
    return things;
  };
}

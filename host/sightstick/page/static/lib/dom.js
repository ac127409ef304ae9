// Describing elements, and bringing the page into line with a description.
// A string only ever becomes a text node or an attribute's value, so a name cannot turn into markup.

const SVG = "http://www.w3.org/2000/svg";
const PROPERTIES = new Set(["value", "checked"]);

/** `h("button.primary", {onclick}, "Save")`. The attributes may be left out, and so may any child. */
export function h(selector, ...rest) {
  const given = rest[0]?.constructor === Object && !rest[0].tag ? rest.shift() : {};
  const [tag, ...classes] = selector.split(".");
  const className = [...classes, given.class].filter(Boolean).join(" ");
  return { tag, attributes: { ...given, class: className || null }, children: rest };
}

/** Reuses the elements that are there, so that focus, scrolling and drags survive. */
export function patch(parent, description) {
  const wanted = [description].flat(Infinity).filter((child) => child || child === 0);
  let node = parent.firstChild;
  for (const child of wanted) {
    if (!fits(node, child)) {
      const made = create(parent, child);
      if (node) node.replaceWith(made);
      else parent.append(made);
      node = made;
    }
    if (child.tag) update(node, child);
    else if (node.data !== String(child)) node.data = child;
    node = node.nextSibling;
  }
  while (parent.childNodes.length > wanted.length) parent.lastChild.remove();
}

function fits(node, child) {
  if (!child.tag) return node instanceof Text;
  return node?.localName === child.tag && node.described.attributes.key === child.attributes.key;
}

function create(parent, child) {
  if (!child.tag) return new Text();
  const drawn = child.tag === "svg" || parent.namespaceURI === SVG;
  return drawn ? document.createElementNS(SVG, child.tag) : document.createElement(child.tag);
}

function update(element, description) {
  if (element.described === description) return;
  const old = element.described?.attributes ?? {};
  element.described = description;
  patch(element, description.children);
  for (const name of Object.keys({ ...old, ...description.attributes })) {
    const value = description.attributes[name];
    if (name.startsWith("on")) element[name] = value;
    else if (PROPERTIES.has(name)) setUnlessTyping(element, name, value, old[name]);
    else if (name === "style") Object.assign(element.style, value);
    else if (value === old[name] || name === "key") continue;
    else if (value == null || (value === false && !name.startsWith("aria-"))) element.removeAttribute(name);
    else element.setAttribute(name, value);
  }
}

function setUnlessTyping(element, name, value, old) {
  const typing = name === "value" && element === document.activeElement && element.localName === "input";
  if (!typing || (value === "" && old)) element[name] = value ?? "";
}

/** A function that runs `draw` once before the next frame, however often it is called. */
export function oncePerFrame(draw) {
  let due = false;
  return () => {
    if (due) return;
    due = true;
    requestAnimationFrame(() => {
      due = false;
      draw();
    });
  };
}

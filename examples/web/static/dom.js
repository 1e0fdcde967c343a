// Describes a page with h(), and brings the real one up to date with show().
// null and false draw nothing.
// Strings only ever become text nodes, so what people type is never read as HTML.

/** An element, as in h("p.hint", { title: "…" }, "text", child). The props may be left out. */
export function h(selector, ...children) {
  const hasProps = children[0]?.constructor === Object && !children[0].tag;
  const props = hasProps ? children.shift() : {};
  const [tag, ...classes] = selector.split(".");
  const className = [...classes, props.class].flat().filter(Boolean).join(" ");
  return { tag, props: { ...props, class: className || null }, children };
}

const page = document.getElementById("page");

/** Draws the page. If that takes away the focused element, the focus goes to `data-focus`. */
export function show(...children) {
  const [hadFocus, screen] = [page.contains(document.activeElement), page.querySelector("main")];
  draw(page, children);
  if (!screen?.isConnected) scrollTo(0, 0);
  if (hadFocus && !page.contains(document.activeElement)) {
    const next = page.querySelector("[data-focus]") ?? page.querySelector("main");
    if (next.tabIndex < 0) next.tabIndex = -1;
    next.focus({ preventScroll: true });
  }
}

/** Nodes are kept while their tag and `key` last, and so are focus, caret and a half-made click. */
function draw(parent, children) {
  const wanted = children.flat(Infinity);
  wanted.forEach((child, index) => {
    const old = parent.childNodes[index];
    const node = child?.tag ? element(child, old) : text(child, old);
    if (!old) parent.append(node);
    else if (node !== old) old.replaceWith(node);
  });
  while (parent.childNodes.length > wanted.length) parent.lastChild.remove();
}

function text(value, old) {
  const data = value === false ? "" : String(value ?? "");
  return old instanceof Text && old.data === data ? old : new Text(data);
}

function element({ tag, props, children }, old) {
  const kept = old?.localName === tag && old.props.key === props.key;
  const node = kept ? old : document.createElement(tag);
  draw(node, children);
  for (const name in { ...node.props, ...props }) {
    if (props[name] !== node.props?.[name]) setProp(node, name, props[name]);
  }
  node.props = props;
  return node;
}

function setProp(node, name, value) {
  if (name === "key") return;
  if (name.startsWith("--")) node.style.setProperty(name, value ?? null);
  else if (name.startsWith("on") || ["value", "checked"].includes(name)) {
    if (node[name] !== value) node[name] = value ?? null;
  } else if (value === null || value === undefined) node.removeAttribute(name);
  else node.setAttribute(name, value);
}

const notice = document.getElementById("notice");
let noticeTimer;

addEventListener("pointerdown", () => (notice.textContent = ""));

/** Says something over the page, for a few seconds or until the next tap. */
export function notify(message) {
  notice.textContent = message;
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => (notice.textContent = ""), 8000);
}

const troubles = new Map();

/** Shows what the page is waiting for, until it is called again for that `source` with no text. */
export function report(source, text, { isUrgent = false } = {}) {
  if (text) troubles.set(source, { text, isUrgent });
  else troubles.delete(source);
  const all = [...troubles.values()];
  const shown = all.find((trouble) => trouble.isUrgent) ?? all.at(-1);
  document.getElementById("status").textContent = shown?.text ?? "";
}

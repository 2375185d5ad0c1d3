// A browser translates by swapping the page's text nodes for its own. React still holds the old ones: it throws when
// it next removes one or inserts before one, and an update to one is never seen. So just before React touches such a
// node or its parent, the parent gets its own children back. The browser then translates them afresh. React has no hook
// for that moment, so this file patches the DOM's methods, but only on a page that is being translated.

/** By parent: its children from before the translation, each with its words. */
const originals = new WeakMap<Node, Map<Node, string | null>>();
const formerParents = new WeakMap<Node, Node>();
const removedByPage = new WeakSet<Node>();

/**
 * React marks its nodes with this private key, and e2e/browsers.spec.ts fails if that changes. An element's only text has
 * no key: React replaces that text whole, which needs no help.
 */
const isHeldByReact = (node: Node): boolean => Object.keys(node).some((key) => key.startsWith("__reactFiber$"));

function childrenBefore(parent: Node, changes: MutationRecord[]): Node[] {
  const children: Node[] = [...parent.childNodes];
  for (const { previousSibling, addedNodes, removedNodes } of changes.toReversed()) {
    children.splice(previousSibling ? children.indexOf(previousSibling) + 1 : 0, addedNodes.length, ...removedNodes);
  }
  return children;
}

function noteTranslations(records: MutationRecord[]): void {
  const oldWords = new Map<Node, string | null>();
  const changesTo = new Map<Node, MutationRecord[]>();
  for (const record of records) {
    const { type, target, oldValue } = record;
    if (type === "characterData") oldWords.set(target, oldWords.get(target) ?? oldValue);
    else if (!changesTo.get(target)?.push(record)) changesTo.set(target, [record]);
  }
  for (const [parent, changes] of changesTo) {
    const wasTaken = (node: Node): boolean =>
      node instanceof Text && node.parentNode !== parent && isHeldByReact(node) && !removedByPage.has(node);
    if (originals.has(parent) || !changes.some(({ removedNodes }) => [...removedNodes].some(wasTaken))) continue;
    const children = childrenBefore(parent, changes);
    originals.set(parent, new Map(children.map((child) => [child, oldWords.get(child) ?? child.nodeValue])));
    for (const child of children) formerParents.set(child, parent);
  }
}

let observer: MutationObserver | undefined;

/** Gives a parent its own children back. It moves only what is out of place, so that a control among the children keeps its focus. */
function restore(parent: Node | undefined): void {
  const children = parent && originals.get(parent);
  if (!observer || !parent || !children) return;
  noteTranslations(observer.takeRecords());
  originals.delete(parent);
  for (const child of [...parent.childNodes]) if (!children.has(child)) child.remove();
  let next = parent.firstChild;
  for (const [child, words] of children) {
    child.nodeValue = words;
    if (child === next) next = next.nextSibling;
    else parent.insertBefore(child, next);
  }
  observer.takeRecords();
}

function patchDom(): void {
  /* oxlint-disable typescript/unbound-method -- Each is called on its node. */
  const { appendChild, insertBefore, removeChild } = Node.prototype;
  const nodeValue = Object.getOwnPropertyDescriptor(Node.prototype, "nodeValue");
  /* oxlint-enable typescript/unbound-method */
  Object.assign(Node.prototype, {
    appendChild(this: Node, child: Node): Node {
      restore(this);
      return appendChild.call(this, child);
    },
    insertBefore(this: Node, child: Node, next: Node | null): Node {
      restore(this);
      return insertBefore.call(this, child, next?.parentNode === this ? next : null);
    },
    removeChild(this: Node, child: Node): Node {
      restore(this);
      // A translator that runs as part of the page has put its <font> there first.
      const isTranslator = child instanceof Text && [...this.childNodes].some(({ nodeName }) => nodeName === "FONT");
      if (!isTranslator) removedByPage.add(child);
      return child.parentNode === this ? removeChild.call(this, child) : child;
    },
  });
  Object.defineProperty(Text.prototype, "nodeValue", {
    ...nodeValue,
    set(this: Text, words: string) {
      restore(formerParents.get(this));
      this.data = words;
    },
  });
}

/** Watches from the start, because only the record of a translation's first changes can undo them. */
export function surviveTranslation(isTranslated: () => boolean): void {
  if (observer) return;
  let isPatched = false;
  observer = new MutationObserver((records) => {
    if (!isPatched) {
      if (!isTranslated()) return;
      patchDom();
      isPatched = true;
    }
    noteTranslations(records);
  });
  observer.observe(document.body, { subtree: true, childList: true, characterDataOldValue: true });
}

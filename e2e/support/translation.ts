/** Translates as Chrome does, now and whenever text appears: it swaps each text node for a <font>, in capitals here. */
export function translate(page) {
  return page.evaluate(() => {
    function pass() {
      const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
      const texts = [];
      while (walker.nextNode()) texts.push(walker.currentNode);
      for (const [index, text] of texts.entries()) {
        const parent = text.parentElement;
        if (!text.data.trim() || !parent.translate || parent.closest("font, script, style, textarea, svg")) continue;
        const font = Object.assign(document.createElement("font"), { textContent: text.data.toUpperCase() });
        if (index % 2) parent.replaceChild(font, text);
        else parent.removeChild(parent.insertBefore(font, text).nextSibling);
      }
    }
    pass();
    new MutationObserver(() => setTimeout(pass)).observe(document.body, { subtree: true, childList: true });
  });
}

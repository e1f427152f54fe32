// The part of the page in which someone has selected text.

/** The smallest element of the page's body that holds all of the selection, or null. */
export function selectedElement() {
  const selection = getSelection();
  const main = document.querySelector("main");
  if (!main || !selection?.rangeCount || selection.isCollapsed) {
    return null;
  }
  const around = selection.getRangeAt(0).commonAncestorContainer;
  if (around.contains(main)) {
    return main;
  }
  const element = around instanceof Element ? around : around.parentElement;
  return main.contains(element) ? element : null;
}

/** Drops, pastes and shortcuts. An element listens within itself; the site listens on its whole page. */

export interface Receiver {
  open(source: Blob | string): void;
  undo(): void;
  redo(): void;
}

const isIn = (event: Event, selector: string): boolean => {
  const [target] = event.composedPath();
  return target instanceof Element && target.matches(selector);
};

/** Whether the event comes from a dialog within the listener. One around it, as in the embed preview, does not count. */
function inDialog(event: Event): boolean {
  const path = event.composedPath();
  const within = path.slice(0, path.indexOf(event.currentTarget as EventTarget));
  return within.some((node) => node instanceof HTMLDialogElement);
}

export function listenForInput(target: HTMLElement, receiver: Receiver): void {
  target.addEventListener("dragover", (event) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });

  target.addEventListener("drop", (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file || event.defaultPrevented) return;
    event.preventDefault();
    receiver.open(file);
  });

  target.addEventListener("paste", (event) => {
    // A spreadsheet puts a picture of the cells on the clipboard too, so the text comes first.
    const text = event.clipboardData?.getData("text/plain") ?? "";
    const source = text.trim() ? text : event.clipboardData?.files[0];
    const meantForBox =
      isIn(event, "textarea, input[type=text]") && !/\S\s*[\n\t]\s*\S/.test(text.slice(0, 1000));
    if (!source || meantForBox || inDialog(event) || event.defaultPrevented) return;
    event.preventDefault();
    receiver.open(source);
  });

  target.addEventListener("keydown", (event) => {
    const key = (event.ctrlKey || event.metaKey) && event.key.toLowerCase();
    if ((key !== "z" && key !== "y") || inDialog(event) || event.defaultPrevented) return;
    // In a box that shows part of the scene, the browser's own undo would change the text and not the scene.
    if (isIn(event, "input.live")) return;
    event.preventDefault();
    if (key === "y" || event.shiftKey) receiver.redo();
    else receiver.undo();
  });
}

/** To the host page, keys typed in a shadow root seem to come from no control, so its own shortcuts would take them. */
export function keepKeysInside(element: HTMLElement): void {
  element.addEventListener("keydown", (event) => {
    const forHost =
      event.ctrlKey || event.metaKey || event.altKey || event.key === "Tab" || event.key === "Escape";
    if (!forHost) event.stopPropagation();
  });
}

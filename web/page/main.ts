/** The site's script. It also runs in saved offline pages, which have the element but no header. */
import "../element/index.ts";
import type { LabElement } from "../element/lab-element.ts";
import { listenForPresenter } from "../element/presenter.ts";
import { embedAttributes } from "./address.ts";
import { Site } from "./site.ts";

const header = document.querySelector<HTMLElement>("header.site");
const lab = document.querySelector("downhill-lab") as LabElement;

listenForPresenter(document.documentElement, lab);

function showAlone(): void {
  for (const [name, value] of Object.entries(embedAttributes() ?? {})) {
    if (value === undefined) lab.removeAttribute(name);
    else lab.setAttribute(name, value);
  }
  document.body.classList.toggle("presenting", lab.presenting);
}

if (header && embedAttributes()) {
  header.replaceChildren(
    Object.assign(document.createElement("h1"), { className: "unseen", textContent: "Downhill" }),
  );
  // With no language of the page's own, the reader's browser decides.
  document.documentElement.lang = navigator.language;
  document.body.classList.add("embedded");
  showAlone();
  addEventListener("hashchange", showAlone);
} else if (header) new Site(header, lab);

/** Registers <downhill-lab>. The build wraps this so that it does nothing on a server, or a second time. */
import { defineViews } from "../views/define.ts";
import { LabElement } from "./lab-element.ts";

defineViews();
customElements.define("downhill-lab", LabElement);

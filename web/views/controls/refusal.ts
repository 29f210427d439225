/** What a control shows when what was typed or picked there has been refused. */
import { nothing } from "lit";
import { describeError } from "../../locales/errors.ts";
import type { Snapshot } from "../snapshot.ts";
import type { Content } from "../view.ts";
import { errorLine } from "./inputs.ts";
import type { TextBox } from "./text-box.ts";

export function refusedAt({ notice, actions }: Snapshot, control: string): TextBox["refused"] {
  if (notice?.input?.control !== control) return undefined;
  return { typed: notice.input.typed, errorId: `${control}-error`, dismiss: actions.dismiss };
}

/** `remark` follows the reason. */
export function errorAt(snapshot: Snapshot, control: string, remark = ""): Content {
  const refused = refusedAt(snapshot, control);
  if (!refused) return nothing;
  const { text, notice } = snapshot;
  return errorLine(text.sentences(describeError(text, notice?.error, true), remark), refused.errorId);
}

/** Where this tab is. Session storage outlasts a reload and a change of address, and a duplicated tab gets a copy. */
import { STORE_NAME, type TrailItem } from "./store.ts";

export interface Place {
  /** What undo leads back through, ending with what is on show. */
  readonly trail: readonly TrailItem[];
  readonly step?: number;
}

/** Null in a new tab, and where storage is refused. */
export function readPlace(): Place | null {
  // Version 0.2 kept one key, in the tab's history entry.
  const slot: number | undefined = history.state?.slot;
  try {
    return JSON.parse(sessionStorage.getItem(STORE_NAME) ?? "null") ?? (slot ? { trail: [slot] } : null);
  } catch {
    return null;
  }
}

export function writePlace(place: Place): void {
  try {
    sessionStorage.setItem(STORE_NAME, JSON.stringify(place));
  } catch {
    // A reload then opens the latest work, as a new tab does.
  }
}

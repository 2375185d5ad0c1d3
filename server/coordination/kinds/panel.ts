import { currentPanelOf } from "../views/panels";
import type { Rules } from "./rules";

export const panel: Rules<"panel.replace"> = {
  publish: ({ access }) => ({
    operation: "panel.published",
    outcome: null,
    indexRows: [{ list: "panel", id: String(access.room.publishedRevision + 1) }],
  }),

  show: (record) => currentPanelOf(record),
};

import { framing, framingReply } from "../../apps/framing.types";
import { deletedReply } from "../../apps/hosted.types";
import { route } from "../route";

export const framingRoutes = [
  route("POST /framing", {
    id: "postAppFraming",
    summary: "Show your sides' pages as your own",
    description:
      "Each side's `seat_url` then has your name, logo and colour, and your `origins` may put it in an iframe. It sends its parent a message `{type, room_id, side, version}` when it loads and whenever one of those changes. `type` is `parlour.asked`, `parlour.agreed`, `parlour.stuck`, `parlour.closed` or `parlour.talking`. Test keys have a framing of their own.",
    body: framing,
    example: { origins: ["https://shop.example.com"], name: "The Shop", color: "#0a66c2" },
    replies: { 200: framingReply },
    handle: ({ caller, body }) => caller.hosted.framing.set({ ...body, appId: undefined }),
  }),
  route("GET /framing", {
    id: "getAppFraming",
    summary: "Read how your sides' pages are shown",
    replies: { 200: framingReply },
    handle: ({ caller }) => caller.hosted.framing.get({}),
  }),
  route("DELETE /framing", {
    id: "deleteAppFraming",
    summary: "Show your sides' pages as Parlour's, which no site may frame",
    replies: { 200: deletedReply },
    async handle({ caller }) {
      await caller.hosted.framing.remove({});
      return { deleted: true } as const;
    },
  }),
];

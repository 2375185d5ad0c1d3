import { useEffect, useEffectEvent, useReducer, useRef, useState, type Dispatch } from "react";
import { useVisible } from "@/components/api/use-visible";
import { positionAfter, START } from "@/server/screen/screen-news";
import { checkNowAndThen, followScreen, type Connection } from "./follow-screen";
import { viewpointOf, type Role } from "./role";
import { screenReducer, type ScreenAction, type Shown } from "./screen-reducer";

export interface LiveRoom extends Shown {
  dispatch: Dispatch<ScreenAction>;
  connection: Connection;
  /** Why the page is reconnecting, or why its room is gone. */
  error?: unknown;
}

/** Keeps what a page shows up to date, over one connection while its tab is in view. */
export function useLiveRoom(role: Role, initial: Shown): LiveRoom {
  const [shown, dispatch] = useReducer(screenReducer, initial);
  const [status, setStatus] = useState<Pick<LiveRoom, "connection" | "error">>({ connection: "connecting" });
  // It is kept apart from the lines on show, because a search can load lines from further on.
  const position = useRef(positionAfter(START, { lines: initial.lines, state: initial }));
  const viewpoint = useEffectEvent(() => viewpointOf(role, initial.room.roomId));
  const seatKey = role.kind === "seat" ? role.seatKey : undefined;
  const visible = useVisible();
  const isGone = status.connection === "gone";

  useEffect(() => {
    if (isGone || (!visible && !seatKey)) return;
    const following = new AbortController();
    const { signal } = following;
    const asked = viewpoint();
    void (visible ? followScreen : checkNowAndThen)({
      seatKey,
      signal,
      input: () => ({ ...asked, ...position.current }),
      onNews(news) {
        if (signal.aborted) return;
        position.current = positionAfter(position.current, news);
        dispatch({ type: "lines", lines: news.lines });
        if (news.state) dispatch({ type: "room", ...news.state });
      },
      onConnection: (connection, error) => signal.aborted || setStatus({ connection, error }),
    });
    return () => following.abort();
  }, [seatKey, visible, isGone]);

  return { ...shown, ...status, dispatch };
}

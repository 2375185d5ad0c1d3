import useLocalStorageState from "use-local-storage-state";

/** How far an assistant has been told of the room. */
export interface Told {
  line: number;
  cornerLine: number;
  version: number;
}

/** A seat whose agent is a chat window. The page holds the agent's token, and acts with it when its person confirms. */
export interface Chat {
  token: string;
  /** Unset until the assistant has answered once. */
  told?: Told;
  /** What the prompt held when it was last copied. It counts as told once an answer is confirmed. */
  copied?: Told;
}

export function useChat(seatId: string): [Chat | undefined, (chat: Chat | undefined) => void] {
  const [chats, setChats] = useLocalStorageState<Record<string, Chat | undefined> | undefined>("parlour:chats");
  return [chats?.[seatId], (chat) => setChats((current) => ({ ...current, [seatId]: chat }))];
}

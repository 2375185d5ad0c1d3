import { TaskNotFoundError } from "@a2a-js/sdk/errors";
import { isUuid } from "../../platform/validation";

/** A task is the work of reaching a room's next agreement. Nothing is stored for it, since its id says all. */
export interface TaskRef {
  roomId: string;
  /** The task is complete once a version after this one is agreed. */
  afterVersion: number;
}

export const taskIdOf = ({ roomId, afterVersion }: TaskRef): string => `${roomId}.${afterVersion}`;

export function taskRefOf(id: string): TaskRef {
  const [, roomId = "", version] = /^(.{36})\.(\d{1,9})$/.exec(id) ?? [];
  if (!isUuid(roomId)) throw new TaskNotFoundError("There is no task with this id.");
  return { roomId: roomId.toLowerCase(), afterVersion: Number(version) };
}
